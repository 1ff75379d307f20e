## ---- The playground, which build-aux/pack-playground builds. See doc/playground.md.

EXTRA_DIST += build-aux/pack-playground $(filter-out %.mk,$(call files_like,src/playground/*.*)) \
	$(call files_like,tests/web/*.*) $(call files_like,tests/web/1.2.0/*.png)
