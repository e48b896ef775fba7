"""The product's version, kept here because asking the package metadata slows every start."""

VERSION = "0.1.0"
