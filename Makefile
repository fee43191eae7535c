# Each command installs what it is missing. The work is done by CMake's presets and by scripts/.
GAME ?= shooter
FUZZ_SECONDS ?= 60
PREFIX ?= /usr/local

.PHONY: build play test test-all lint cross test-cross site bench fuzz install package clean

build:
	@scripts/packages build check
	@scripts/build release

play:
	@scripts/packages build play
	@scripts/play '$(GAME)'

test:
	@scripts/test

test-all:
	@scripts/test-all

lint:
	@scripts/packages build test-all lint bench
	@scripts/lint

cross:
	@scripts/cross

test-cross:
	@scripts/test-cross

site:
	@scripts/packages build play site
	@scripts/build release
	@scripts/cross web -DTICKWELL_TESTS=OFF
	@/usr/bin/python3 -B tools/site/make_site.py

bench:
	@scripts/packages build play test-all bench
	@scripts/toolchain sdl3 >/dev/null
	@cmake --preset release -DTICKWELL_BENCH=ON >&2
	@scripts/build release >&2
	@build/release/bin/bench

fuzz:
	@scripts/packages build test-all
	@scripts/fuzz $(FUZZ_SECONDS)

install: build
	@scripts/install '$(PREFIX)'

package: build
	@scripts/package

clean:
	rm -rf build
