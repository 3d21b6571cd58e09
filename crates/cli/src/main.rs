//! The `whyplan` command: reads files, calls the engine and prints its report.

mod args;
mod files;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use whyplan_core::{Gate, Input, Report, explain, render};

use args::{Args, Format};

const TRIPPED: u8 = 1;
const UNUSABLE: u8 = 2;

fn main() -> ExitCode {
    run(&Args::parse()).unwrap_or_else(|error| {
        complain(&format!("{error:#}"));
        ExitCode::from(UNUSABLE)
    })
}

fn run(args: &Args) -> Result<ExitCode> {
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "whyplan", &mut script);
        written(io::stdout().write_all(&script))?;
        return Ok(ExitCode::SUCCESS);
    }
    if args.paths.is_empty() && io::stdin().is_terminal() {
        anstream::eprint!("{}", Args::command().render_help().ansi());
        return Ok(ExitCode::from(UNUSABLE));
    }

    let gate = Gate::new(&borrowed(&args.fail_on), &borrowed(&args.allow))?;
    let files = files::read(&args.paths)?;
    let inputs: Vec<_> = files.iter().map(|file| Input::bytes(&file.name, &file.bytes)).collect();
    let mut report = explain(&inputs, &args.options())?;
    if let Some(address) = &args.patch {
        written(io::stdout().write_all(patch(&report, address)?.as_bytes()))?;
        return Ok(ExitCode::SUCCESS);
    }
    let reasons = gate.check(&mut report);
    written(print(&report, args))?;
    for reason in &reasons {
        complain(&format!("The gate fails: {reason}"));
    }
    // Freeing a large report piece by piece takes longer than leaving it to the system.
    std::mem::forget(report);
    Ok(if reasons.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(TRIPPED) })
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

/// The patch of the best fix that has one.
fn patch<'a>(report: &'a Report, address: &str) -> Result<&'a str> {
    let planned = report.resources.iter().map(|resource| (&resource.address, &resource.fixes));
    let advised = report.advice.iter().map(|advice| (&advice.address, &advice.fixes));
    let mut fixes =
        planned.chain(advised).filter(|(owner, _)| *owner == address).flat_map(|(_, fixes)| fixes);
    fixes.find_map(|fix| fix.patch.as_deref()).with_context(|| {
        format!("There is no patch for `{address}`. Give an address from the report, and the .tf files as inputs. If you did, read the fix in the report: it may say why.")
    })
}

fn print(report: &Report, args: &Args) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match args.format {
        Format::Text => {
            let colour = AutoStream::choice(&stdout) != ColorChoice::Never;
            let text = match terminal_size::terminal_size_of(&stdout) {
                Some((width, _)) => render::text_wrapped(report, colour, width.0.into()),
                None => render::text(report, colour),
            };
            // This passes colours on, and translates them for an old Windows console.
            AutoStream::always(&mut stdout).write_all(text.as_bytes())?;
        }
        Format::Markdown => {
            stdout.write_all(render::markdown(report, args.max_chars).as_bytes())?
        }
        Format::Html => stdout.write_all(render::html(report).as_bytes())?,
        Format::Json => {
            let is_for_a_person = stdout.is_terminal();
            let mut out = BufWriter::with_capacity(1 << 16, &mut stdout);
            if is_for_a_person {
                serde_json::to_writer_pretty(&mut out, report)?;
            } else {
                serde_json::to_writer(&mut out, report)?;
            }
            out.write_all(b"\n")?;
            out.flush()?;
        }
    }
    stdout.flush()
}

/// A reader that stops early, as `head` does, is no error and must not change the gate's answer.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("The output cannot be written"),
    }
}

fn complain(message: &str) {
    // A file's name can hold control characters.
    let message = message.replace(|it: char| it.is_control() && it != '\n', "\u{fffd}");
    // With standard error closed, the exit status is all that is left to tell.
    let _ = writeln!(io::stderr(), "whyplan: {message}");
}
