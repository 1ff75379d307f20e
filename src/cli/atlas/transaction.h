/*
 * Replaces a set of files in a folder, all or none. Each is written to a hidden folder beside its
 * place, and moved there once all are whole. These report their failures.
 */
#ifndef ATLAS_TRANSACTION_H
#define ATLAS_TRANSACTION_H

#include "cli/cli.h"

typedef struct transaction {
    const char *folder; /* with its final slash */
    struct pending_file *first, *last;
} transaction;

/* Until it is closed, a signal to stop waits: see stop_requested(). */
void open_transaction(transaction *t, const char *folder);

/* Files appear in the order in which they are added. A name has no slash. */
bool add_output(transaction *t, const char *name, const char *bytes, size_t size);

/* Puts the files in place if `keep`, and otherwise drops them. Returns whether they are. */
bool close_transaction(transaction *t, bool keep);

#endif
