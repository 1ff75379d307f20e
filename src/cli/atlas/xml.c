#include "cli/atlas/xml.h"

#include <libxml/parser.h>
#include <libxml/xmlsave.h>
#include <string.h>

static const struct dialect {
    const char *root;
    void (*read)(atlas *, xmlNode *);
    void (*write)(atlas *, xmlNode *);
} dialects[] = {{"TextureAtlas", read_sparrow, write_sparrow},
                {"plist", read_plist, write_plist},
                {"font", read_font_xml, write_font_xml}};

bool is_element(const xmlNode *node, const char *name)
{
    return node && node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST name);
}

static const char *keep(atlas *a, xmlChar *text)
{
    const char *kept = text ? atlas_text(a, "%s", (char *)text) : NULL;
    xmlFree(text);
    return kept;
}

const char *attribute(atlas *a, xmlNode *node, const char *key)
{
    return keep(a, xmlGetNoNsProp(node, BAD_CAST key));
}

const char *content(atlas *a, xmlNode *node)
{
    return keep(a, xmlNodeGetContent(node));
}

void set_attribute(xmlNode *node, const char *key, const char *text)
{
    must(xmlSetProp(node, BAD_CAST key, BAD_CAST text));
}

void set_content(xmlNode *node, const char *text)
{
    xmlNodeSetContent(node, NULL); /* this one would take the text as markup */
    xmlNodeAddContent(node, BAD_CAST text);
}

xmlNode *insert_after(xmlNode *node, xmlNode *added)
{
    xmlAddNextSibling(node, must(added));
    if (xmlIsBlankNode(node->prev))
        xmlAddNextSibling(node, must(xmlCopyNode(node->prev, 1)));
    return added;
}

/* No atlas has a use for entities, which can name other files or grow without bound. */
static void refuse_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                          const xmlChar *system_id,
                          xmlChar *value) /* NOLINT(readability-non-const-parameter) */
{
    (void)type, (void)public_id, (void)system_id, (void)value;
    fail(((xmlParserCtxt *)parser)->_private,
         "it declares the XML entity '%.40s', and entities are not loaded", (const char *)name);
    xmlStopParser(parser);
}

/* The first error is the cause. Those after it follow from it. */
static void note_error(void *parser, const xmlError *error)
{
    if (error->level >= XML_ERR_FATAL && error->message)
        fail(((xmlParserCtxt *)parser)->_private, "bad XML in line %d: %.*s", error->line,
             (int)strcspn(error->message, "\n"), error->message);
}

static void stay_quiet(void *user, const char *format, ...)
{
    (void)user, (void)format;
}

static const struct dialect *dialect_of(const xmlNode *root)
{
    for (size_t i = 0; i < LENGTH(dialects); i++)
        if (is_element(root, dialects[i].root))
            return &dialects[i];
    return NULL;
}

static void read_xml(atlas *a, char *text)
{
    xmlParserCtxt *parser = must(xmlNewParserCtxt());
    parser->_private = a;
    parser->sax->entityDecl = refuse_entity;
    parser->sax->serror = (xmlStructuredErrorFunc)note_error; /* const since libxml2 2.12 */
    xmlSetGenericErrorFunc(NULL, stay_quiet);
    /* The text may still declare the UTF-16 that it once was. */
    int flags = XML_PARSE_NONET | (xmlCheckUTF8(BAD_CAST text) ? XML_PARSE_IGNORE_ENC : 0);
    text += strspn(text, " \t\r\n");
    a->document = xmlCtxtReadMemory(parser, text, (int)strlen(text), NULL, NULL, flags);
    xmlFreeParserCtxt(parser);

    xmlNode *root = xmlDocGetRootElement(a->document);
    if (!root)
        fail(a, "bad XML");
    else if (!dialect_of(root))
        fail(a, "it is XML, but its root is <%.40s>, not <TextureAtlas>, <plist> or <font>",
             (const char *)root->name);
    else if (!a->failed)
        dialect_of(root)->read(a, root);
}

static int put_xml(void *a, const char *bytes, int size)
{
    put_bytes(a, bytes, (size_t)size);
    return size;
}

static void write_xml(atlas *a)
{
    xmlDoc *document = a->document;
    xmlNode *root = xmlDocGetRootElement(document);
    dialect_of(root)->write(a, root);
    bool declared = document->standalone != -1;
    xmlSaveCtxt *saver =
        must(xmlSaveToIO(put_xml, NULL, a, "UTF-8", declared ? 0 : XML_SAVE_NO_DECL));
    xmlSaveDoc(saver, document);
    if (xmlSaveClose(saver) < 0)
        fail(a, "cannot write its XML");
}

static void free_xml(void *document)
{
    xmlFreeDoc(document);
}

const atlas_format xml_format = {read_xml, write_xml, free_xml};
