"""Packed arrays of a given length, made without building a Python list first."""

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8


def byte_array(length: i64, value: u8) -> vec[u8]:
    array = vec[u8](capacity=length)
    while len(array) < length:
        array = append(array, value)
    return array


def index_array(length: i64) -> vec[i32]:
    array = vec[i32](capacity=length)
    while len(array) < length:
        array = append(array, 0)
    return array


def fill(array: vec[u8], value: u8) -> None:
    for index in range(len(array)):
        array[index] = value


def copy_into(target: vec[u8], source: vec[u8]) -> None:
    for index in range(len(source)):
        target[index] = source[index]
