"""The few functions of Windows that the recorder and the robot call, with types that are right on 64 bits."""

import ctypes
from ctypes import wintypes as w
from typing import Any

_ctypes: Any = ctypes
"""With what it has on Windows alone, so that this package is type-checked on every system."""

last_error = _ctypes.WinError
HOOK = _ctypes.WINFUNCTYPE(w.LPARAM, ctypes.c_int, w.WPARAM, w.LPARAM)
EACH_WINDOW = _ctypes.WINFUNCTYPE(w.BOOL, w.HWND, w.LPARAM)


class MouseInput(ctypes.Structure):
    _fields_ = (("point", w.POINT), ("data", w.DWORD), ("flags", w.DWORD), ("time", w.DWORD))


class KeyInput(ctypes.Structure):
    _fields_ = (("code", w.DWORD), ("scan", w.DWORD), ("flags", w.DWORD), ("time", w.DWORD))


class LastInput(ctypes.Structure):
    _fields_ = (("size", w.UINT), ("time", w.DWORD))


def _library(name: str, **functions: tuple[Any, ...]) -> Any:
    """Each function is given as its result and then its arguments."""
    library = _ctypes.WinDLL(name)
    for function, (result, *arguments) in functions.items():
        getattr(library, function).restype, getattr(library, function).argtypes = result, arguments
    return library


_INT, _POINTER = ctypes.c_int, w.LPVOID

user = _library(
    "user32",
    CallNextHookEx=(w.LPARAM, w.HHOOK, _INT, w.WPARAM, w.LPARAM),
    CreateWindowExW=(w.HWND, w.DWORD, w.LPCWSTR, w.LPCWSTR, w.DWORD, *[_INT] * 4, *[_POINTER] * 4),
    DestroyWindow=(w.BOOL, w.HWND),
    EnumWindows=(w.BOOL, EACH_WINDOW, w.LPARAM),
    FindWindowExW=(w.HWND, w.HWND, w.HWND, w.LPCWSTR, w.LPCWSTR),
    GetAsyncKeyState=(w.SHORT, _INT),
    GetCursorPos=(w.BOOL, _POINTER),
    GetForegroundWindow=(w.HWND,),
    GetKeyState=(w.SHORT, _INT),
    GetKeyboardLayout=(w.HKL, w.DWORD),
    GetLastInputInfo=(w.BOOL, _POINTER),
    GetWindowLongW=(w.LONG, w.HWND, _INT),
    GetWindowRect=(w.BOOL, w.HWND, _POINTER),
    GetWindowThreadProcessId=(w.DWORD, w.HWND, _POINTER),
    GetAncestor=(w.HWND, w.HWND, w.UINT),
    InternalGetWindowText=(_INT, w.HWND, w.LPWSTR, _INT),
    IsIconic=(w.BOOL, w.HWND),
    IsWindowVisible=(w.BOOL, w.HWND),
    SendInput=(w.UINT, w.UINT, _POINTER, _INT),
    SetCursorPos=(w.BOOL, _INT, _INT),
    SetLayeredWindowAttributes=(w.BOOL, w.HWND, w.DWORD, w.BYTE, w.DWORD),
    SetProcessDpiAwarenessContext=(w.BOOL, w.HANDLE),
    SetTimer=(w.WPARAM, w.HWND, w.WPARAM, w.UINT, _POINTER),
    SetWindowDisplayAffinity=(w.BOOL, w.HWND, w.DWORD),
    SetWindowPos=(w.BOOL, w.HWND, w.HWND, *[_INT] * 4, w.UINT),
    SetWindowTextW=(w.BOOL, w.HWND, w.LPCWSTR),
    SetWindowsHookExW=(w.HHOOK, _INT, HOOK, w.HINSTANCE, w.DWORD),
    ToUnicodeEx=(_INT, w.UINT, w.UINT, _POINTER, w.LPWSTR, _INT, w.UINT, w.HKL),
    UnhookWindowsHookEx=(w.BOOL, w.HHOOK),
)
kernel = _library(
    "kernel32",
    CloseHandle=(w.BOOL, w.HANDLE),
    GetModuleHandleW=(w.HMODULE, w.LPCWSTR),
    GetTickCount=(w.DWORD,),
    OpenProcess=(w.HANDLE, w.DWORD, w.BOOL, w.DWORD),
    QueryFullProcessImageNameW=(w.BOOL, w.HANDLE, w.DWORD, w.LPWSTR, _POINTER),
)
compositor = _library("dwmapi", DwmGetWindowAttribute=(w.LONG, w.HWND, w.DWORD, _POINTER, w.DWORD))
