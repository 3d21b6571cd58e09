use whyplan_core::{Input, Options, explain};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut options, mut files) = (Options::default(), Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--format" => drop(arguments.next()),
            "--provider" => options.providers.extend(
                arguments
                    .next()
                    .and_then(|pair| pair.split_once('=').map(|(a, b)| (a.into(), b.into()))),
            ),
            _ => files.push((std::fs::read(&argument)?, argument)),
        }
    }
    let inputs: Vec<_> = files.iter().map(|(bytes, name)| Input::bytes(name, bytes)).collect();
    println!("{}", serde_json::to_string(&explain(&inputs, &options)?)?);
    Ok(())
}
