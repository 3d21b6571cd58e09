//! Picks stack traces, and the errors that a crash causes, out of a log.

use super::trace::{Frame, Plugin, Trace};

/// Deeper frames are those of a recursion, and say nothing new.
const MOST_FRAMES: usize = 100;
/// A log with more has the same few over and over.
const MOST_TRACES: usize = 100;
/// What Terraform says of each call that was in flight when a plugin died.
const CALL_FAILURES: [&str; 4] = [
    "Plugin did not respond",
    "(*GRPCProvider).",
    "transport is closing",
    "connection is shut down",
];

/// An error that Terraform printed for a call to a plugin.
#[derive(Debug, Default)]
pub(super) struct FailedCall {
    pub(super) address: Option<String>,
    pub(super) phase: Option<String>,
    is_unanswered: bool,
}

/// The crashes in the lines that it has been given.
#[derive(Debug, Default)]
pub(crate) struct Log {
    traces: Vec<Trace>,
    /// Frames still belong to the last trace: no second goroutine has begun.
    is_in_trace: bool,
    /// Failed calls that no trace has followed yet.
    calls: Vec<FailedCall>,
    error: FailedCall,
    /// The plugin that `Stack trace from` has announced.
    announced: Option<Plugin>,
    /// The last line since Terraform's crash banner, after which a panic has no `panic:`.
    after_banner: Option<String>,
}

impl Log {
    pub(crate) fn read(&mut self, line: &str) {
        let (speaker, line) = Plugin::split_log_prefix(line);
        let line = line.trim();
        if let Some(rest) = line.strip_prefix("Stack trace from the ") {
            self.announced = Plugin::parse(rest);
            self.is_in_trace = false;
        } else if let Some(message) =
            line.strip_prefix("panic: ").or(line.strip_prefix("fatal error: "))
        {
            self.read_panic(message);
        } else if line.starts_with("goroutine ") && line.ends_with("]:") {
            self.read_goroutine();
        } else if let Some(frame) = Frame::parse(line) {
            if self.traces.is_empty() && line.contains("0x") {
                self.start("");
            }
            if let Some(trace) = self.open_trace().filter(|trace| trace.frames.len() < MOST_FRAMES)
            {
                trace.frames.push(frame);
                trace.plugin = trace.plugin.take().or(speaker);
            }
            return;
        } else if let Some(place) = Frame::place(line) {
            let frame = self.open_trace().and_then(|trace| trace.frames.last_mut());
            if let Some(frame) = frame.filter(|frame| frame.place.is_empty()) {
                place.clone_into(&mut frame.place);
            }
            return;
        } else {
            return self.read_other(line);
        }
        if let Some(trace) = self.open_trace().filter(|trace| trace.plugin.is_none()) {
            trace.plugin = speaker;
        }
    }

    fn open_trace(&mut self) -> Option<&mut Trace> {
        self.traces.last_mut().filter(|_| self.is_in_trace)
    }

    fn start(&mut self, panic: &str) {
        self.end_error();
        self.after_banner = None;
        self.is_in_trace = self.traces.len() < MOST_TRACES;
        if self.is_in_trace {
            let (plugin, calls) = (self.announced.take(), std::mem::take(&mut self.calls));
            self.traces.push(Trace { plugin, panic: panic.to_owned(), frames: Vec::new(), calls });
        }
    }

    fn read_panic(&mut self, message: &str) {
        // Terraform 0.12 prints the message twice, and a recovered panic is followed by another.
        let message = message.split(" [recovered").next().unwrap_or(message);
        let is_repeated = |trace: &mut Trace| trace.frames.is_empty() && trace.panic == message;
        if !self.open_trace().is_some_and(is_repeated) {
            self.start(message);
        }
    }

    fn read_goroutine(&mut self) {
        if self.open_trace().is_some_and(|trace| trace.frames.is_empty()) {
            return;
        }
        if self.traces.is_empty() || self.announced.is_some() || self.after_banner.is_some() {
            let panic = self.after_banner.take().unwrap_or_default();
            self.start(&panic);
        } else {
            self.is_in_trace = false;
        }
    }

    fn read_other(&mut self, line: &str) {
        if line.starts_with("!!!") && line.contains(" CRASH !") {
            self.after_banner = self.traces.is_empty().then(String::new);
        } else if let Some(last) = self.after_banner.as_mut().filter(|_| !line.is_empty()) {
            line.clone_into(last);
        }
        if let Some(rest) =
            line.strip_prefix("Error: The ").filter(|_| line.contains("plugin crashed"))
        {
            return self.read_obituary(rest);
        }
        if line.starts_with("Error: ") || line.starts_with("Warning: ") || line.starts_with("* ") {
            self.end_error();
        }
        self.error.is_unanswered |= CALL_FAILURES.iter().any(|failure| line.contains(failure))
            && !["[DEBUG]", "[TRACE]", "[ERROR]", "[WARN]"]
                .iter()
                .any(|level| line.contains(level));
        if let Some((_, rest)) = line.split_once("(*GRPCProvider).") {
            self.error.phase = super::trace::phase_in(rest).map(str::to_owned);
        }
        if self.error.address.is_none() {
            self.error.address = address_in(line);
        }
    }

    /// `Error: The terraform-provider-NAME_vVERSION plugin crashed!` follows the trace.
    fn read_obituary(&mut self, name: &str) {
        if self.traces.is_empty() || self.announced.is_some() {
            self.start("");
        }
        if let Some(trace) = self.traces.last_mut().filter(|trace| trace.plugin.is_none()) {
            trace.plugin = Plugin::parse(name);
        }
        self.is_in_trace = false;
    }

    fn end_error(&mut self) {
        let error = std::mem::take(&mut self.error);
        if error.is_unanswered {
            self.calls.push(error);
        }
    }

    /// Whether the log shows a crash. It must have been read to its end.
    pub(crate) fn close(&mut self) -> bool {
        self.end_error();
        // Other programs say `fatal error:` too.
        self.traces.retain(|trace| {
            let is_go = ["runtime error", "interface conversion"]
                .iter()
                .any(|s| trace.panic.starts_with(s));
            is_go || trace.plugin.is_some() || !trace.frames.is_empty() || !trace.calls.is_empty()
        });
        if self.traces.is_empty() && (self.announced.is_some() || !self.calls.is_empty()) {
            self.start("");
        }
        if let Some(trace) = self.traces.last_mut() {
            trace.calls.append(&mut self.calls);
        }
        !self.traces.is_empty()
    }

    /// Each crash once, with its fullest trace: reports quote a crash in more than one place.
    pub(super) fn into_traces(self) -> Vec<Trace> {
        let has_frames = self.traces.iter().any(|trace| !trace.frames.is_empty());
        // A bare message, as in a report's title, is a quotation of the crash that has a trace.
        let is_quotation = |trace: &Trace| {
            has_frames
                && trace.frames.is_empty()
                && trace.plugin.is_none()
                && trace.calls.is_empty()
        };
        let mut distinct: Vec<Trace> = Vec::new();
        for mut trace in self.traces.into_iter().filter(|trace| !is_quotation(trace)) {
            let Some(same) = distinct.iter_mut().find(|earlier| earlier.is_same_crash(&trace))
            else {
                distinct.push(trace);
                continue;
            };
            if trace.frames.len() > same.frames.len() {
                std::mem::swap(same, &mut trace);
            }
            same.calls.append(&mut trace.calls);
            same.plugin = same.plugin.take().or(trace.plugin);
        }
        distinct
    }
}

/// The resource that a line of an error names, in the wording of 0.15 on, of 0.12 or of 0.11.
fn address_in(line: &str) -> Option<String> {
    if let Some(address) = line.strip_prefix("with ").and_then(|rest| rest.strip_suffix(',')) {
        return (!address.starts_with("provider[")).then(|| address.to_owned());
    }
    if let Some((_, block)) = line.strip_prefix("on ").and_then(|rest| rest.split_once(", in ")) {
        let parts: Vec<_> = block.splitn(5, '"').collect();
        return match parts[..] {
            ["resource ", resource_type, _, name, _] => Some(format!("{resource_type}.{name}")),
            ["data ", resource_type, _, name, _] => Some(format!("data.{resource_type}.{name}")),
            _ => None,
        };
    }
    let (address, _) = line.strip_prefix("* ")?.split_once(": ")?;
    (address.contains('.') && !address.contains(' ')).then(|| address.to_owned())
}
