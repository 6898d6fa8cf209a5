//! The road on the map, pixel by pixel, and which way along it an arrow leads.

use crate::data::{MapPoint, Stop};

/// How far along a stretch its direction is judged, in pixels.
const SETTING_OFF: usize = 12;

/// Every pixel from the stop `from` to its neighbour `to`, with both ends.
pub fn stretch(stops: &[Stop], from: usize, to: usize) -> Vec<MapPoint> {
    let (start, end) = (&stops[from.min(to)], &stops[from.max(to)]);
    let mut pixels = vec![start.at];
    for &[to_x, to_y] in end.via.iter().chain([&end.at]) {
        let [x, y] = pixels[pixels.len() - 1];
        let length = (to_x - x).abs().max((to_y - y).abs());
        pixels.extend((1..=length).map(|step| {
            [
                x + (to_x - x) * step / length,
                y + (to_y - y) * step / length,
            ]
        }));
    }
    if to < from {
        pixels.reverse();
    }
    pixels
}

/// The neighbour of the stop `from` that `arrow` leads to, if any.
///
/// It goes by how the two stretches differ, so each has an arrow however alike they set off.
pub fn neighbour(stops: &[Stop], from: usize, arrow: MapPoint) -> Option<usize> {
    let (onward, back) = (
        Some(from + 1).filter(|&it| it < stops.len()),
        from.checked_sub(1),
    );
    let ahead = |to: Option<usize>| {
        let pixels = to.map_or(vec![stops[from].at], |to| stretch(stops, from, to));
        pixels[SETTING_OFF.min(pixels.len() - 1)]
    };
    let ([onward_x, onward_y], [back_x, back_y]) = (ahead(onward), ahead(back));
    let (x, y) = match (onward_x - back_x, onward_y - back_y) {
        (0, 0) => (1, 0),
        difference => difference,
    };
    let along = arrow[0] * x + arrow[1] * y;
    let is_across = 3 * along.abs() < x.abs().max(y.abs());
    if along > 0 { onward } else { back }.filter(|_| !is_across)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ARROWS: [MapPoint; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

    fn stops(places: &[MapPoint]) -> Vec<Stop> {
        places
            .iter()
            .map(|&at| Stop {
                at,
                via: Vec::new(),
            })
            .collect()
    }

    #[test]
    fn an_arrow_takes_the_stretch_that_goes_its_way() {
        let corner = stops(&[[10, 10], [50, 10], [50, 60]]);
        let ways = |from| ARROWS.map(|arrow| neighbour(&corner, from, arrow));
        assert_eq!(ways(0), [Some(1), None, None, None]);
        assert_eq!(ways(1), [Some(2), Some(2), Some(0), Some(0)]);
        assert_eq!(ways(2), [None, None, None, Some(1)]);
    }

    #[test]
    fn on_any_road_some_arrow_leads_each_way() {
        let mut random = fastrand::Rng::with_seed(3);
        for round in 0..2000 {
            let size = [2, 160][round % 2];
            let road = stops(&[(); 3].map(|()| [random.i32(0..size), random.i32(0..size)]));
            for (from, to) in [(0, 1), (1, 0), (1, 2), (2, 1)] {
                assert!(
                    ARROWS
                        .iter()
                        .any(|&it| neighbour(&road, from, it) == Some(to)),
                    "{road:?}"
                );
            }
        }
    }
}
