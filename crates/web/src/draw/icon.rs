//! Line icons on a 16-unit grid.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Icon {
    Bolt,
    Branch,
    Check,
    Chevron,
    Copy,
    Cross,
    Dash,
    Disc,
    Disk,
    Download,
    Eye,
    File,
    Flask,
    Folder,
    Info,
    Network,
    Pencil,
    Plus,
    Power,
    Question,
    Replace,
    Search,
    Stop,
    Trash,
    Warning,
}

impl Icon {
    /// Decorative: the words beside an icon always say the same.
    pub(crate) fn draw(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.path()} /></svg> }
    }

    fn path(self) -> &'static str {
        match self {
            Self::Bolt => "M9 1.5 3 9h4.5L7 14.5 13 7H8.5z",
            Self::Branch => "M2 2h4v3H2zM4 5v7.5h6M4 7.5h6M10 6h4v3h-4zM10 11h4v3h-4z",
            Self::Check => "m3 8.5 3.2 3.2L13 4.5",
            Self::Chevron => "m6 3.5 4.5 4.5L6 12.5",
            Self::Copy => "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3",
            Self::Cross => "m4 4 8 8M12 4l-8 8",
            Self::Dash => "M4 8h8",
            Self::Disc => "M8 1.7a6.3 6.3 0 1 0 .01 0M8 6.5a1.5 1.5 0 1 0 .01 0",
            Self::Disk => "M2.5 4c0-3 11-3 11 0s-11 3-11 0v8c0 3 11 3 11 0V4M2.5 8c0 3 11 3 11 0",
            Self::Download => "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
            Self::Eye => "M1.5 8C4.5 2 11.5 2 14.5 8c-3 6-10 6-13 0M8 6a2 2 0 1 0 .01 0",
            Self::File => "M3.5 1.7h5.5l3.5 3.5v9h-9zM9 1.7v3.5h3.5",
            Self::Flask => "M5.5 2h5M6.5 2v4.5l-4 7.5h11l-4-7.5V2M4.5 10.5h7",
            Self::Folder => "M1.7 3h4.3l1.5 2h6.8v8H1.7z",
            Self::Info => "M8 1.7a6.3 6.3 0 1 0 .01 0M8 7.5V11M8 5v.01",
            Self::Network => "M2 3.5h12v7h-3v2.5H5v-2.5H2zM5.5 6v1.5M8 6v1.5M10.5 6v1.5",
            Self::Pencil => "m2.5 13.5.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4 12 6.5",
            Self::Plus => "M8 3v10M3 8h10",
            Self::Power => "M8 1.7V8M4.5 4a5.6 5.6 0 1 0 7 0",
            Self::Question => {
                "M8 1.7a6.3 6.3 0 1 0 .01 0M6.2 6.3c.3-2.2 3.6-2 3.6 0C9.8 7.7 8 7.6 8 9.1M8 11.4v.01"
            }
            Self::Replace => {
                "M2.5 7a5.6 5.6 0 0 1 10.5-1.5M13.5 2v3.7H9.8M13.5 9A5.6 5.6 0 0 1 3 10.5M2.5 14v-3.7h3.7"
            }
            Self::Search => "M7 2.3a4.7 4.7 0 1 0 .01 0M10.5 10.5 14 14",
            Self::Stop => "M5.4 1.7h5.2l3.7 3.7v5.2l-3.7 3.7H5.4l-3.7-3.7V5.4zM8 4.8v3.7M8 11v.01",
            Self::Trash => "M2.5 4h11M6 4V2h4v2M4 4l.6 10h6.8L12 4M6.7 7v4M9.3 7v4",
            Self::Warning => "M8 2 1.5 13.5h13zM8 6.5v3.2M8 11.6v.01",
        }
    }
}
