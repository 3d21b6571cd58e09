# Runs the edge worker: workerd serve edge.capnp
using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (name = "whyplan", worker = .whyplan),
    (name = "nowhere", network = (allow = [])),
  ],
  sockets = [(name = "http", address = "127.0.0.1:8787", http = (), service = "whyplan")],
);

const whyplan :Workerd.Worker = (
  compatibilityDate = "2025-01-01",
  modules = [
    (name = "edge.js", esModule = embed "edge.js"),
    (name = "engine.wasm", wasm = embed "engine.wasm"),
  ],
  bindings = [
    (name = "WHYPLAN_TOKEN", fromEnvironment = "WHYPLAN_TOKEN"),
    (name = "WHYPLAN_CORS_ORIGINS", fromEnvironment = "WHYPLAN_CORS_ORIGINS"),
    (name = "WHYPLAN_MAX_BYTES", fromEnvironment = "WHYPLAN_MAX_BYTES"),
  ],
  # The worker makes no requests, and this way it cannot.
  globalOutbound = "nowhere",
);
