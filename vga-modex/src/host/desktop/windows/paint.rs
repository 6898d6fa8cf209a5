//! Drawing in a window with GDI, which any thread may do.

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::{
    BI_RGB, BITMAPINFO, BITMAPINFOHEADER, BLACKNESS, COLORONCOLOR, DIB_RGB_COLORS, GdiFlush, GetDC,
    PatBlt, ReleaseDC, SRCCOPY, SetStretchBltMode, StretchDIBits,
};

use crate::host::scaler::Area;

/// Stretches rows of `0x00RRGGBB` words over `area` with hard edges, and blackens the `bars`.
///
/// Drawing fails while the screen is locked, which is no fault.
pub(super) fn stretch(window: HWND, pixels: &[u32], width: usize, area: &Area, bars: &[Area]) {
    let (width, height) = (width as i32, (pixels.len() / width.max(1)) as i32);
    let format = BITMAPINFO {
        bmiHeader: BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width,
            // A negative height puts the first row at the top.
            biHeight: -height,
            biPlanes: 1,
            biBitCount: 32,
            biCompression: BI_RGB,
            ..Default::default()
        },
        ..Default::default()
    };
    let corner_and_size = |Area { columns, rows }: &Area| {
        [columns.start, rows.start, columns.len(), rows.len()].map(|it| it as i32)
    };
    let ([x, y, across, down], words) = (corner_and_size(area), pixels.as_ptr().cast());
    // SAFETY: `format` describes no more than `pixels` holds, and both are only read during the
    // call. The other calls are plain.
    unsafe {
        let canvas = GetDC(window);
        SetStretchBltMode(canvas, COLORONCOLOR);
        #[rustfmt::skip]
        StretchDIBits(
            canvas, x, y, across, down, 0, 0, width, height, words, &format, DIB_RGB_COLORS, SRCCOPY,
        );
        for [x, y, across, down] in bars.iter().map(corner_and_size) {
            PatBlt(canvas, x, y, across, down, BLACKNESS);
        }
        GdiFlush();
        ReleaseDC(window, canvas);
    }
}
