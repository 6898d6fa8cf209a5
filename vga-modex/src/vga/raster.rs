//! The CRT controller's counters as they walk down one frame, and the picture that they leave.

use std::ops::Range;

use super::blanking::Blanking;
use super::frame::Palette;
use super::scan_out::Source;
use super::{Frame, Vga, attribute, crtc};

#[derive(Clone, Default)]
pub(super) struct Raster {
    pub frame: Frame,
    counters: Counters,
    /// Whether the frame's latest palette is still what the card would give.
    pub has_current_colours: bool,
    /// Whether the next two are still what the registers would give.
    pub has_current_blanking: bool,
    dark_lines: Blanking,
    dark_pixels: Blanking,
}

impl Raster {
    /// Goes back to the top of the picture.
    pub fn begin(&mut self, vga: &Vga, start_address: u16) {
        self.counters = Counters::at_top(vga, start_address);
        (self.has_current_colours, self.has_current_blanking) = (false, false);
        self.frame
            .begin(vga.screen_size().0, vga.lines_per_pixel_row());
    }

    /// Draws scan lines during which nothing in the card changes.
    pub fn draw(&mut self, vga: &Vga, lines: Range<usize>) {
        if !self.has_current_blanking {
            self.dark_lines = Blanking::down(vga);
            let before = std::mem::replace(&mut self.dark_pixels, Blanking::across(vga));
            self.has_current_colours &= before == self.dark_pixels;
            self.has_current_blanking = true;
        }
        if self.dark_lines.is_empty() {
            return self.draw_lit(vga, lines);
        }
        for line in lines {
            if self.dark_lines.covers(line) {
                self.frame.push_palette(Palette::DARK);
                self.has_current_colours = false;
                self.scan(vga, line..line + 1);
            } else {
                self.draw_lit(vga, line..line + 1);
            }
        }
    }

    /// Where `lines` would come from: from the top with a start address, or else from where it is.
    pub fn forecast(&self, vga: &Vga, start: Option<u16>, lines: Range<usize>) -> Vec<Source> {
        let mut counters = start.map_or(self.counters.clone(), |at| Counters::at_top(vga, at));
        let mut sources = Vec::with_capacity(lines.len());
        counters.walk(vga, lines, |source, run| {
            sources.extend(run.map(|_| source))
        });
        sources
    }

    #[inline]
    fn draw_lit(&mut self, vga: &Vga, lines: Range<usize>) {
        if !self.has_current_colours {
            self.frame.push_palette(vga.monitor_palette());
            self.has_current_colours = true;
        }
        self.scan(vga, lines);
    }

    fn scan(&mut self, vga: &Vga, lines: Range<usize>) {
        let scan = vga.scanner();
        let mut counters = self.counters.clone();
        counters.walk(
            vga,
            lines,
            #[inline(always)]
            |source, lines| {
                scan(source, self.frame.push_row());
                self.frame.push_lines(lines.len());
            },
        );
        self.counters = counters;
    }
}

#[derive(Clone, Default)]
struct Counters {
    /// The address counter at the left edge of the present row.
    counter: u16,
    row_scan: u8,
    /// With double scanning, whether the next line repeats the last.
    is_repeat: bool,
    is_below_split: bool,
}

impl Counters {
    fn at_top(vga: &Vga, start_address: u16) -> Self {
        let preset = vga.crtc.get(crtc::PRESET_ROW_SCAN);
        Self {
            counter: start_address.wrapping_add(u16::from((preset & crtc::BYTE_PANNING) >> 5)),
            row_scan: preset & crtc::FIRST_ROW_SCAN,
            ..Self::default()
        }
    }

    /// Steps through `lines`, telling `show` each run of them that comes from one place.
    #[inline]
    fn walk(&mut self, vga: &Vga, lines: Range<usize>, mut show: impl FnMut(Source, Range<usize>)) {
        let pan = vga.attribute.pan_pixels(vga.sequencer.character_dots());
        let lower_pan = if vga.attribute.mode_has(attribute::PAN_TOP_ONLY) {
            0
        } else {
            pan
        };
        let row_scan_matters = vga.rows_per_address_row() > 1;
        let is_double_scanned = vga.crtc.has(crtc::MAXIMUM_SCAN_LINE, crtc::DOUBLE_SCAN);
        let (last_row_scan, row_step) = (vga.crtc.last_row_scan(), vga.crtc.row_step());
        let lines_per_row = vga.lines_per_pixel_row();
        let split_line = vga.timing().split_line;
        let mut line = lines.start;
        while line < lines.end {
            if line == split_line {
                *self = Self {
                    is_below_split: true,
                    ..Self::default()
                };
            }
            let mut source = Source {
                counter: self.counter,
                row_scan: if row_scan_matters { self.row_scan } else { 0 },
                pan: if self.is_below_split { lower_pan } else { pan },
            };
            let end = if line < split_line {
                lines.end.min(split_line)
            } else {
                lines.end
            };
            // Whole rows need no counting of their lines.
            let is_at_row = self.row_scan == 0 && !self.is_repeat && !row_scan_matters;
            while is_at_row && end - line > lines_per_row {
                show(source, line..line + lines_per_row);
                line += lines_per_row;
                source.counter = source.counter.wrapping_add(row_step);
            }
            self.counter = source.counter;
            // The lines that follow show the same row until the counters that matter move.
            let first = line;
            loop {
                self.step_down(is_double_scanned, last_row_scan, row_step);
                line += 1;
                let has_moved = self.counter != source.counter
                    || row_scan_matters && self.row_scan != source.row_scan;
                if has_moved || line == end {
                    break;
                }
            }
            show(source, first..line);
        }
    }

    #[inline]
    fn step_down(&mut self, is_double_scanned: bool, last_row_scan: u8, row_step: u16) {
        self.is_repeat = !self.is_repeat && is_double_scanned;
        if self.is_repeat {
            return;
        }
        if self.row_scan == last_row_scan {
            self.row_scan = 0;
            self.counter = self.counter.wrapping_add(row_step);
        } else {
            self.row_scan = (self.row_scan + 1) & crtc::ROW_SCAN_BITS;
        }
    }
}
