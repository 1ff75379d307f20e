## ---- Tests of the passes that bake fields

if HEADLESS
if HAVE_CHECK
bake_suites = tests/layers tests/methods
check_PROGRAMS += $(bake_suites)
TESTS += $(bake_suites)
tests_layers_LDADD = $(public)
tests_methods_LDADD = $(public)
endif
endif
