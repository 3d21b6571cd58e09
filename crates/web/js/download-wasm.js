/**
 * @param {URL} url
 * @returns {Promise<ArrayBuffer>}
 */
export async function downloadWasm(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.arrayBuffer();
}
