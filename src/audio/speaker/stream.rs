//! One stream of samples to a device, by cpal.

use std::sync::{Arc, Mutex};

use cpal::{
    Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use crate::audio::{director::Director, mixer::Mixer, synth::Frame};

pub fn default_device() -> Option<Device> {
    // `cpal::default_host` panics where there is no host.
    let host = cpal::host_from_id(*cpal::available_hosts().first()?).ok()?;
    host.default_output_device()
}

/// Plays what the director queues until the stream is dropped or fails.
pub fn start(
    director: &Arc<Mutex<Director>>,
    on_error: impl FnMut(cpal::Error) + Send + 'static,
) -> Option<Stream> {
    let device = default_device()?;
    let supported = device.default_output_config().ok()?;
    let build = match supported.sample_format() {
        SampleFormat::I16 => build_stream::<i16>,
        SampleFormat::U16 => build_stream::<u16>,
        SampleFormat::I24 => build_stream::<cpal::I24>,
        SampleFormat::I32 => build_stream::<i32>,
        _ => build_stream::<f32>,
    };
    let stream = build(&device, supported.config(), director, Box::new(on_error))?;
    stream.play().ok()?;
    Some(stream)
}

fn build_stream<Sample: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    director: &Arc<Mutex<Director>>,
    on_error: Box<dyn FnMut(cpal::Error) + Send>,
) -> Option<Stream> {
    let mood = {
        let mut director = director.lock().ok()?;
        // What was queued while there was no device is stale by now.
        director.take_sounds().for_each(drop);
        director.mood()
    };
    let mut mixer = Mixer::new(config.sample_rate, mood);
    let director = Arc::clone(director);
    let channels = usize::from(config.channels);
    let fill = move |buffer: &mut [Sample], _: &cpal::OutputCallbackInfo| {
        // The device cannot wait for the game, while the sounds can wait for the next buffer.
        if let Ok(mut director) = director.try_lock() {
            mixer.follow(&mut director);
        }
        for slots in buffer.chunks_mut(channels) {
            spread(mixer.next_frame(), slots);
        }
    };
    device
        .build_output_stream(config, fill, on_error, None)
        .ok()
}

/// Fits a stereo frame to however many channels the device has.
fn spread<Sample: SizedSample + FromSample<f32>>([left, right]: Frame, slots: &mut [Sample]) {
    match slots {
        [] => {}
        [mono] => *mono = Sample::from_sample(0.5 * (left + right)),
        [first, second, surround @ ..] => {
            *first = Sample::from_sample(left);
            *second = Sample::from_sample(right);
            surround.fill(Sample::EQUILIBRIUM);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mono_gets_both_sides_and_surround_the_front_pair() {
        let (mut mono, mut surround) = ([1.0_f32], [1_i16; 4]);
        spread([0.5, -0.25], &mut mono);
        spread([0.5, -0.25], &mut surround);
        assert_eq!((mono, surround), ([0.125], [16384, -8192, 0, 0]));
    }
}
