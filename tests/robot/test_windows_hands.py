"""The robot's input on Windows, on a stand-in for `SendInput` that reads its structures as documented."""

import ctypes
import importlib
import struct
import sys
from unittest.mock import MagicMock, patch

import pytest

from screenmine import InputError

KEY, MOUSE = struct.Struct("<I4xHHI24x"), struct.Struct("<I4x8xiI16x")


@pytest.fixture
def windows(monkeypatch):
    library, sent = MagicMock(), []

    def send(count, inputs, size):
        assert size == KEY.size == MOUSE.size
        sent.extend((KEY if bytes(each)[0] else MOUSE).unpack(bytes(each))[1:] for each in inputs)
        return count

    library.SendInput.side_effect, library.GetSystemMetrics.return_value = send, 0
    monkeypatch.setattr(ctypes, "WinDLL", lambda _: library, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", lambda *_: lambda function: function, raising=False)
    monkeypatch.setattr(ctypes, "WinError", OSError, raising=False)
    package = importlib.import_module("screenmine.recorder.windows")
    with patch.dict(sys.modules), patch.dict(vars(package)):
        return importlib.import_module("screenmine.robot.windows").WindowsHands(), library, sent


def test_a_shortcut_lets_its_keys_go_in_reverse_and_an_arrow_is_not_the_keypads(windows):
    hands, _, sent = windows
    hands.press("Alt+Left")
    assert sent == [(0x12, 0, 0), (0x25, 0, 1), (0x25, 0, 3), (0x12, 0, 2)]
    with pytest.raises(InputError, match="no key is called"):
        hands.press("Ctrl+Nonesuch")


def test_text_is_typed_as_unicode_whatever_the_layout(windows):
    hands, _, sent = windows
    hands.type("é")
    assert sent == [(0, 0xE9, 4), (0, 0xE9, 6)]


def test_a_click_is_with_the_primary_button_and_the_wheel_turns_down(windows):
    hands, library, sent = windows
    hands.click()
    library.GetSystemMetrics.return_value = 1
    hands.click()
    hands.turn_wheel(down=True)
    assert sent == [(0, 0x2), (0, 0x4), (0, 0x8), (0, 0x10), (-120, 0x800)]


def test_input_that_windows_blocks_is_an_error(windows):
    hands, library, _ = windows
    library.SendInput.side_effect = lambda *_: 0
    with pytest.raises(OSError, match="does not let"):
        hands.click()
