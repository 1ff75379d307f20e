## ---- sepglow bench

sepglow_SOURCES += src/cli/bench/bench.c \
	src/cli/bench/art.c src/cli/bench/art.h \
	src/cli/bench/cases.c src/cli/bench/cases.h \
	src/cli/bench/characters.c src/cli/bench/characters.h \
	src/cli/bench/cold.c src/cli/bench/cold.h \
	src/cli/bench/host.c src/cli/bench/host.h \
	src/cli/bench/idle.c src/cli/bench/idle.h \
	src/cli/bench/pixels.c src/cli/bench/pixels.h \
	src/cli/bench/places.c src/cli/bench/places.h \
	src/cli/bench/plain.c src/cli/bench/plain.h \
	src/cli/bench/print.c src/cli/bench/print.h \
	src/cli/bench/routines.c src/cli/bench/routines.h \
	src/cli/bench/stacks.c src/cli/bench/stacks.h \
	src/cli/bench/timing.c src/cli/bench/timing.h \
	src/cli/bench/workload.c src/cli/bench/workload.h

bench_shaders = $(sort $(wildcard $(srcdir)/shaders/bench/*.*))
BUILT_SOURCES += bench_text.h
bench_text.h: $(bench_shaders) build-aux/embed-shaders
	$(AM_V_GEN)$(embed) $(bench_shaders) >$@.tmp && mv $@.tmp $@
