/*
 * Replaces a set of files in a folder, all or none. Each is written to a hidden folder beside its
 * place, and moved there once all are whole. These report their failures.
 */
#ifndef CLI_TRANSACTION_H
#define CLI_TRANSACTION_H

#include "cli/cli.h"

typedef struct transaction {
    const char *folder; /* with its final slash; or empty, if the names are whole paths */
    struct pending_file *first, *last;
    unsigned names_tried;
} transaction;

/* Writes the bytes of a file, to a stream that can seek. It prints nothing. */
typedef bool (*file_writer)(FILE *out, const void *user, sepglow_error *error);

/* Until it is closed, a signal to stop waits: see stop_requested(). */
void open_transaction(transaction *t, const char *folder);

/* Files appear in the order in which they are added. */
bool add_output(transaction *t, const char *name, file_writer writer, const void *user);

/* Puts the files in place if `keep`, and otherwise drops them. Returns whether they are. */
bool close_transaction(transaction *t, bool keep);

/* Removes what killed runs have left in the folder of this path, unless a run is writing there. */
void remove_leftovers(const char *beside);

#endif
