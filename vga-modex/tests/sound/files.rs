//! VOC, WAV and IMF files, written out by their formats' rules.

use test_support::signal;
use vga_modex::sound::{Channel, Sample, Song};

use super::{FM_CONCERT_A, listening, ms, until};

fn voc(blocks: &[(u8, &[u8])]) -> Vec<u8> {
    let mut file = b"Creative Voice File\x1a\x1a\0\x0a\x01\x29\x11".to_vec();
    for (kind, bytes) in blocks {
        file.push(*kind);
        file.extend([&bytes.len().to_le_bytes()[..3], bytes].concat());
    }
    file
}

fn wav(channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let (frame, length) = (channels * bits / 8, data.len() as u16);
    let format = [16, 0, 1, channels, 8000, 0, 8000 * frame, 0, frame, bits].map(u16::to_le_bytes);
    let sizes = [36 + length, length].map(|it| u32::from(it).to_le_bytes());
    [
        b"RIFF",
        &sizes[0][..],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &sizes[1],
        data,
    ]
    .concat()
}

fn rate_and_frames(file: &[u8]) -> (u32, Vec<i16>) {
    let sample = Sample::decode(file).unwrap();
    (sample.rate(), sample.frames().to_vec())
}

/// A at 440 Hz for 140 ticks, and a rest of as many.
fn imf() -> Vec<u8> {
    let mut file = vec![0; 4];
    file.extend(
        FM_CONCERT_A
            .iter()
            .flat_map(|&(register, value)| [register, value, 0, 0]),
    );
    file.extend([0, 0, 140, 0, 0xB0, 0x12, 140, 0]);
    file
}

#[test]
fn a_voc_files_blocks_follow_each_other() {
    let file = voc(&[
        (5, b"a title\0"),
        (1, &[156, 0, 129, 127]),
        (3, &[0, 0, 206]),
        (3, &[0, 0, 56]),
        (6, &[2, 0]),
        (2, &[130]),
        (7, &[]),
        (0, b"after the end"),
    ]);
    assert_eq!(
        rate_and_frames(&file),
        (10_000, vec![256, -256, 0, 0, 512, 512, 512])
    );
}

#[test]
fn a_silence_at_the_start_does_not_set_the_rate() {
    let file = voc(&[(3, &[0, 0, 56]), (1, &[156, 0, 129])]);
    assert_eq!(rate_and_frames(&file), (10_000, vec![0, 0, 256]));
    let only_silence = voc(&[(3, &[2, 0, 56])]);
    assert_eq!(rate_and_frames(&only_silence), (5000, vec![0; 3]));
}

#[cfg(feature = "formats")]
#[test]
fn an_unfinished_recording_plays_and_an_empty_one_is_empty() {
    let mut file = [&wav(1, 16, &[])[..], b"JUNK\0\0\0\0"].concat();
    assert_eq!(rate_and_frames(&file).1.len(), 4);
    file[4] += 8;
    assert_eq!(rate_and_frames(&file).1, []);
}

#[cfg(feature = "formats")]
#[test]
fn a_wav_file_keeps_24_bits_at_the_top_of_32() {
    let mut file = wav(1, 32, &0x4000_0000_u32.to_le_bytes());
    let pcm = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";
    file.splice(36..36, [&[22, 0, 24, 0, 4, 0, 0, 0][..], pcm].concat());
    file[16..22].copy_from_slice(&[40, 0, 0, 0, 0xFE, 0xFF]);
    assert_eq!(rate_and_frames(&file), (8000, vec![0x4000]));
}

#[cfg(feature = "formats")]
#[test]
fn a_compressed_wav_file_is_not_called_damaged() {
    const IMA_ADPCM: u8 = 0x11;
    let mut file = wav(2, 4, &[0; 4]);
    file[20] = IMA_ADPCM;
    let error = Sample::decode(&file).unwrap_err().to_string();
    assert!(error.contains("save it as 16-bit PCM"), "{error}");
}

#[cfg(feature = "formats")]
#[test]
fn a_wav_file_may_have_odd_chunks_and_wrong_lengths() {
    let format = &wav(1, 16, &[])[..36];
    let file = [
        format,
        b"DISP\x03\0\0\0abc\0data\xFF\xFF\xFF\xFF\x01\x02\x03",
    ]
    .concat();
    assert_eq!(rate_and_frames(&file), (8000, vec![0x0201]));
}

#[test]
fn stereo_16_bit_and_compressed_voc_files_become_mono() {
    let stereo = voc(&[(8, &[0, 0xCE, 0, 1]), (1, &[0, 0, 130, 134])]);
    assert_eq!(rate_and_frames(&stereo), (10_000, vec![1024]));
    let wide = voc(&[(9, &[0x22, 0x56, 0, 0, 16, 1, 4, 0, 0, 0, 0, 0, 0x34, 0x12])]);
    assert_eq!(rate_and_frames(&wide), (22_050, vec![0x1234]));
    let packed = voc(&[(1, &[156, 1, 128, 0x39])]);
    assert_eq!(rate_and_frames(&packed).1, [0, 3 * 256, 2 * 256]);
}

#[cfg(feature = "formats")]
#[test]
fn wav_files_of_8_and_16_bits_become_mono() {
    assert_eq!(
        rate_and_frames(&wav(1, 8, &[128, 255, 0])),
        (8000, vec![0, 32_512, -32_768])
    );
    assert_eq!(
        rate_and_frames(&wav(2, 16, &[0, 1, 0, 3])),
        (8000, vec![512])
    );
}

#[test]
fn a_small_file_cannot_ask_for_a_long_sound() {
    let silence = (3, &[255, 255, 156][..]);
    let error =
        Sample::decode(&voc(&[(1, &[156, 0]), (6, &[254, 255]), silence, (7, &[])])).unwrap_err();
    assert!(error.to_string().contains("limit"));
    assert!(Song::from_imf(&imf(), u32::MAX).is_err());
}

#[test]
fn imf_music_of_either_kind_plays_in_time_loops_and_stops() {
    let with_length = [&[imf().len() as u8, 0], &imf()[..], b"\x1aa title"].concat();
    for file in [imf(), with_length] {
        let (song, mut sound) = (Song::from_imf(&file, 560).unwrap(), listening());
        assert_eq!(song.duration(), ms(500));
        sound.play_song(&song);
        let [note, _, rest, again] = [250, 350, 500, 700].map(|end| until(&mut sound, end));
        signal::assert_pitch(&note, 440.0, 5.0);
        sound.stop_song();
        let [_, stopped] = [1000, 1200].map(|end| until(&mut sound, end));
        let is_loud = |samples: Vec<i16>| samples.iter().any(|&it| it > 500);
        assert_eq!(
            [note, rest, again, stopped].map(is_loud),
            [true, false, true, false]
        );
    }
}

#[test]
fn play_takes_a_free_channel_and_then_the_oldest() {
    let (sample, mut sound) = (Sample::from_u8(1000, &[200; 1000]), listening());
    sound.play_sample(Channel::A, &sample, 5);
    let channels = [10, 20, 30, 40].map(|time| {
        sound.advance_to(ms(time));
        sound.play(&sample)
    });
    assert_eq!(
        channels,
        [Channel::B, Channel::C, Channel::D, Channel::B].map(Some)
    );
}

#[test]
fn damaged_files_play_or_give_an_error() {
    let files = [
        voc(&[
            (6, &[2, 0]),
            (1, &[156, 2, 128, 57, 9]),
            (2, &[1]),
            (7, &[]),
            (3, &[9, 0, 9]),
        ]),
        voc(&[
            (8, &[0, 0xCE, 0, 1]),
            (1, &[0, 0, 1, 2]),
            (9, &[0, 9, 0, 0, 16, 2, 4, 0, 0, 0, 0, 0, 1, 2, 3, 4]),
        ]),
        wav(2, 16, &[7; 16]),
        imf(),
    ];
    let (mut random, mut played) = (fastrand::Rng::with_seed(2), 0);
    for round in 0..test_support::fuzz_rounds(4000_usize) {
        let mut file = files[round % files.len()].clone();
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..file.len());
            file[at] = [0, 1, 0x80, 0xFF, random.u8(..)][random.usize(..5)];
        }
        file.truncate(random.usize(..4 * file.len()));
        let mut sound = listening();
        played += Sample::decode(&file).map_or(0, |it| usize::from(sound.play(&it).is_some()));
        played += Song::from_imf(&file, 700)
            .map(|it| sound.play_song(&it))
            .map_or(0, |()| 1);
        assert_eq!(until(&mut sound, 2).len(), 2 * signal::RATE as usize / 1000);
    }
    assert!(played > 0);
}
