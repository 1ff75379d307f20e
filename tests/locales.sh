#!/bin/sh
# Styles read the same in Turkish, which has a decimal comma, and in which I is not a capital i.
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"

need localedef
localedef -i tr_TR -f ISO-8859-9 ./tr_TR || skip "the sources of locales are not installed"
# The C library never frees its copy of LOCPATH.
ASAN_OPTIONS=detect_leaks=0 LOCPATH=$work SEPGLOW_TEST_LOCALE=tr_TR CK_RUN_CASE=text \
    "$builddir/tests/style_text"
