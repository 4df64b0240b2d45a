"""Videos as real recorders write them, made with the ffmpeg program."""

import subprocess

import pytest

from screenmine import logs
from tests import films, orders
from tests.films import assert_same_events

H264 = ["-c:v", "libx264", "-preset", "ultrafast"]


@pytest.fixture(scope="module")
def film():
    return films.work(4)


@pytest.fixture
def encode(film, tmp_path):
    def run(name, *arguments):
        source = [
            "-f",
            "rawvideo",
            "-pix_fmt",
            "bgr24",
            "-s",
            "{}x{}".format(*films.SIZE),
            "-r",
            str(films.RATE),
        ]
        command = [
            "ffmpeg",
            "-v",
            "error",
            *source,
            "-i",
            "-",
            *arguments,
            "-pix_fmt",
            "yuv420p",
            tmp_path / name,
        ]
        subprocess.run(command, input=b"".join(frame.tobytes() for frame in film.frames), check=True)
        return tmp_path / name

    return run


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("varying.mov", ["-vf", "mpdecimate=hi=1:lo=1", "-fps_mode", "vfr", *H264]),
        ("sixty.mp4", ["-r", "60", *H264, "-bf", "2"]),
        ("bars.mkv", ["-vf", "pad=1280:720:240:60", *H264]),
        ("browser.webm", ["-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "8", "-b:v", "2M"]),
    ],
)
def test_the_events_are_the_same_however_they_were_recorded(film, encode, name, arguments):
    recording = logs.read([encode(name, *arguments)])
    assert_same_events(film, recording.log.events[:-1])
    assert recording.warnings == []


def test_a_display_of_4k_is_read_at_its_own_size(film, encode):
    events = logs.read(
        [encode("4k.mp4", "-vf", "scale=1600:1200,pad=3840:2160:color=gray", *H264)]
    ).log.events
    for event in events:
        event.x, event.y = event.x // 2, event.y // 2
    assert_same_events(film, events[:-1])


def test_the_decoder_prints_nothing_about_a_damaged_video(encode):
    path = encode("damaged.mkv", *H264)
    content = path.read_bytes()
    path.write_bytes(content[:50_000] + bytes(2_000) + content[52_000:])
    done = orders.screenmine("inspect", path)
    assert "damaged.mkv: screen video" in done.stdout
    assert all(line.startswith("Warning: ") for line in done.stderr.splitlines())
