## ---- The npm package and its tests. See doc/web.md.

EXTRA_DIST += build-aux/npm.sh build-aux/pack-npm $(call files_like,src/js/*.*) \
	$(call files_like,src/js/*/*.*) \
	$(call files_like,tests/npm/*.*) $(call files_like,tests/npm/page/*.*) \
	$(call files_like,tests/npm/bench/*.*)
