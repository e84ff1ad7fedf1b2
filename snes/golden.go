package snes

import _ "embed"

// Golden is the digests that this core's test programs end with, one for each
// chip and each controller. A test keeps them true, so a change of behaviour in
// any of those changes this text, and with it the fingerprint.
//
//go:embed golden.txt
var Golden string
