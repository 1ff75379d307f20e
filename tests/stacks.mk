## ---- Tests of stacks

if HEADLESS
if HAVE_CHECK
stack_suites = tests/stacks tests/stack_calls
check_PROGRAMS += $(stack_suites)
TESTS += $(stack_suites)
styled = tests/support/styled.c tests/support/styled.h
tests_stacks_SOURCES = tests/stacks.c $(styled)
tests_stacks_LDADD = $(public)
tests_stack_calls_SOURCES = tests/stack_calls.c $(styled) $(heap)
tests_stack_calls_LDADD = $(inside)
tests_stack_calls_LDFLAGS = $(wrap_heap)
tests_style_bakes_SOURCES += $(styled)
endif
endif
