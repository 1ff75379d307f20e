#ifndef SEPGLOW_JS_IMPORT_H
#define SEPGLOW_JS_IMPORT_H

/* Marks a function that JavaScript gives to a module. */
#ifdef __wasm__
#define IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#else
#define IMPORT(module, name)
#endif

#endif
