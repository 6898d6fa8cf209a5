//! The port sequences that every DOS program had a routine for.

use super::{Machine, pit, port};
use crate::vga::port as vga_port;
use crate::vga::{Rgb, Unit, attribute, crtc};

impl Machine {
    /// Sets a sequencer, graphics controller or CRTC register with one [`outw`](Self::outw).
    #[inline]
    #[track_caller]
    pub fn set_register(&mut self, index_port: u16, index: u8, value: u8) {
        self.outw(index_port, u16::from_le_bytes([index, value]));
    }

    /// Sets an attribute controller register, and leaves the display on.
    #[track_caller]
    pub fn set_attribute(&mut self, index: u8, value: u8) {
        self.without_interrupts(|pc| {
            pc.read_port(pc.devices.vga.present_port(vga_port::INPUT_STATUS_1));
            // The palette registers can be written only while the display is off.
            let is_palette = index < attribute::MODE_CONTROL;
            pc.write_port(
                vga_port::ATTRIBUTE,
                if is_palette {
                    index
                } else {
                    index | attribute::DISPLAY_ON
                },
            );
            pc.write_port(vga_port::ATTRIBUTE, value);
            if is_palette {
                pc.write_port(vga_port::ATTRIBUTE, attribute::DISPLAY_ON);
            }
            pc.spend(2 * pc.throttle.timing.port_write_ns);
        });
    }

    /// Splits the screen: from `scan_line` (1 to 1,024) down, the picture starts again at address 0.
    #[track_caller]
    pub fn split_screen_at(&mut self, scan_line: u16) {
        let [compare, high_bits] = scan_line.saturating_sub(1).to_le_bytes();
        let with =
            |bit: u8, is_set: bool| move |old: u8| if is_set { old | bit } else { old & !bit };
        self.change_crtc(crtc::LINE_COMPARE, |_| compare);
        self.change_crtc(crtc::OVERFLOW, with(crtc::COMPARE_8, high_bits & 1 != 0));
        self.change_crtc(
            crtc::MAXIMUM_SCAN_LINE,
            with(crtc::COMPARE_9, high_bits & 2 != 0),
        );
    }

    #[track_caller]
    fn change_crtc(&mut self, index: u8, change: impl FnOnce(u8) -> u8) {
        self.set_register(
            self.card().present_port(vga_port::CRTC_INDEX),
            index,
            change(self.devices.vga.register(Unit::Crtc, index)),
        );
    }

    /// Sets DAC entries from `first` on, through the ports and without waiting for retrace.
    #[track_caller]
    pub fn set_dacs(&mut self, first: u8, colours: &[Rgb]) {
        self.without_interrupts(|pc| {
            pc.outb(vga_port::DAC_WRITE_INDEX, first);
            for component in colours.iter().flat_map(|colour| colour.0) {
                pc.outb(vga_port::DAC_DATA, component);
            }
        });
    }

    /// Makes timer channel 0 interrupt at 1,193,182 Hz / `divisor`; 0 stands for 65,536.
    #[track_caller]
    pub fn set_timer_divisor(&mut self, divisor: u16) {
        self.start_square_wave(port::TIMER_SQUARE_WAVE, port::PIT_CHANNEL_0, divisor);
    }

    /// The divisor of timer channel 0, with 0 for 65,536.
    pub fn timer_divisor(&self) -> u16 {
        self.ask(|pc| pc.devices.pit.timer_divisor() as u16)
    }

    /// Sounds the PC speaker until [`stop_tone`](Self::stop_tone), as Turbo C's `sound` does.
    #[track_caller]
    pub fn start_tone(&mut self, hertz: u32) {
        let divisor = (pit::PIT_HZ / hertz.max(1)).clamp(1, u32::from(u16::MAX));
        self.start_square_wave(
            port::SPEAKER_SQUARE_WAVE,
            port::PIT_CHANNEL_2,
            divisor as u16,
        );
        self.outb(
            port::SYSTEM_CONTROL,
            self.devices.system_control | port::SPEAKER_GATE | port::SPEAKER_DATA,
        );
    }

    /// Silences the PC speaker.
    #[track_caller]
    pub fn stop_tone(&mut self) {
        self.begin_call();
        self.outb(
            port::SYSTEM_CONTROL,
            self.devices.system_control & !(port::SPEAKER_GATE | port::SPEAKER_DATA),
        );
    }

    #[track_caller]
    fn start_square_wave(&mut self, control: u8, channel_port: u16, divisor: u16) {
        self.without_interrupts(|pc| {
            pc.outb(port::PIT_CONTROL, control);
            for byte in divisor.to_le_bytes() {
                pc.outb(channel_port, byte);
            }
        });
    }
}
