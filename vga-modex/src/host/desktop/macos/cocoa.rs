//! What minifb leaves out or gets wrong on macOS, asked of AppKit itself.
#![allow(unsafe_code)]

use objc2::rc::Retained;
use objc2::{AnyThread, MainThreadMarker, sel};
use objc2_app_kit::{
    NSApplication, NSImage, NSWindow, NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::NSData;

pub(super) struct Cocoa {
    window: Retained<NSWindow>,
    application: Retained<NSApplication>,
}

impl Cocoa {
    pub fn of(window: &minifb::Window, main_thread: MainThreadMarker) -> Option<Self> {
        // SAFETY: on macOS minifb's handle is its `NSWindow`, which lives as long as `window`.
        let window = unsafe { Retained::<NSWindow>::retain(window.get_window_handle().cast()) }?;
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        let cocoa = Self {
            window,
            application: NSApplication::sharedApplication(main_thread),
        };
        cocoa.quit_by_closing();
        Some(cocoa)
    }

    /// Cmd-Q would end the process at once, with a recording unfinished. This has it close the
    /// first window instead, and gives `None` for a later one.
    fn quit_by_closing(&self) -> Option<()> {
        let menu = self.application.mainMenu()?.itemAtIndex(0)?.submenu()?;
        let mut items = menu.itemArray().into_iter();
        let quit = items.find(|item| item.action() == Some(sel!(terminate:)))?;
        // SAFETY: a window answers `performClose:`, and an item holds its target weakly.
        unsafe {
            quit.setTarget(Some(&self.window));
            quit.setAction(Some(sel!(performClose:)));
        }
        Some(())
    }

    /// In points. minifb measures only at the end of a drag.
    pub fn size(&self) -> (usize, usize) {
        let size = self.window.contentLayoutRect().size;
        (size.width as usize, size.height as usize)
    }

    /// Where the pointer is, if it is inside.
    pub fn pointer(&self) -> Option<(usize, usize)> {
        let room = self.window.contentLayoutRect().size;
        let point = self.window.mouseLocationOutsideOfEventStream();
        let (x, y) = (point.x, room.height - point.y);
        let is_inside = (0.0..room.width).contains(&x) && (0.0..room.height).contains(&y);
        is_inside.then_some((x as usize, y as usize))
    }

    pub fn is_focused(&self) -> bool {
        self.window.isKeyWindow()
    }

    pub fn is_minimised(&self) -> bool {
        self.window.isMiniaturized()
    }

    pub fn is_fullscreen(&self) -> bool {
        let style = self.window.styleMask();
        style.contains(NSWindowStyleMask::FullScreen)
    }

    pub fn toggle_fullscreen(&self) {
        self.window.toggleFullScreen(None);
    }

    pub fn set_icon(&self, png: &[u8]) -> Result<(), &'static str> {
        let image = NSImage::initWithData(NSImage::alloc(), &NSData::with_bytes(png));
        let image = image.ok_or("it is not a picture")?;
        // SAFETY: there is an image, so it does not matter whether there may be none.
        unsafe { self.application.setApplicationIconImage(Some(&image)) };
        Ok(())
    }
}
