/* The formats that are XML, and what they share. */
#ifndef ATLAS_XML_H
#define ATLAS_XML_H

#include "cli/atlas/atlas.h"

#include <libxml/tree.h>

void read_sparrow(atlas *a, xmlNode *root);
void write_sparrow(atlas *a, xmlNode *root);
void read_plist(atlas *a, xmlNode *root);
void write_plist(atlas *a, xmlNode *root);
void read_font_xml(atlas *a, xmlNode *root);
void write_font_xml(atlas *a, xmlNode *root);

/* False for NULL. */
bool is_element(const xmlNode *node, const char *name);

/* These texts last as long as the atlas. A missing attribute or node gives NULL. */
const char *attribute(atlas *a, xmlNode *node, const char *key);
const char *content(atlas *a, xmlNode *node);

/* Both take plain text. */
void set_attribute(xmlNode *node, const char *key, const char *text);
void set_content(xmlNode *node, const char *text);

/* Puts `added` after `node`, indented like it. Returns `added`. */
xmlNode *insert_after(xmlNode *node, xmlNode *added);

#endif
