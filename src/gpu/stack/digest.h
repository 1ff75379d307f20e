/* A hash of 64 bits, which stands for what it was made of. */
#ifndef SEPGLOW_STACK_DIGEST_H
#define SEPGLOW_STACK_DIGEST_H

#include <stdint.h>
#include <string.h>

/* The words must have no padding among them. */
static inline uint64_t digest_words(uint64_t digest, const void *words, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        digest = (digest ^ word) * 0x9e3779b97f4a7c15u;
        digest ^= digest >> 32;
    }
    return digest;
}

#define DIGEST(digest, ...)                                                                        \
    digest_words(digest, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

#endif
