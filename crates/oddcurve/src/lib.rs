//! Elliptic-curve cryptography on the double-odd groups jq255e and jq255s.

#![no_std]
