/* Reads ELF object files. libdwfl gives each section an address and relocates the debug information to match,
 * so a symbol here is a section, and an address in the debug information tells which. */
#include "base/text.h"
#include "objects.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <string.h>

enum { TYPE_BUCKETS = 1024 };

typedef struct KnownType {
    struct KnownType *next;
    const void *die;
    tw_type type;
} KnownType;

typedef struct Section {
    int symbol; /* Minus one unless it holds code or data. */
    Dwarf_Addr start, end;
    const char *label; /* Of the function or variable in it. */
} Section;

typedef struct Reader {
    tw_heap *heap;
    tw_symbols *symbols;
    Dwfl_Module *module;
    Elf *elf;
    Dwarf_Addr bias;
    const char *folder; /* Where the compiler ran. */
    Section *sections;
    size_t section_count;
    KnownType *types[TYPE_BUCKETS];
    const char *last_file, *last_file_copy;
} Reader;

static const tw_type no_type = {.name = ""};

static const char *copy(const Reader *reader, const char *text) {
    return text != NULL ? tw_heap_print(reader->heap, "%s", text) : NULL;
}

static tw_place place_at(Reader *reader, const char *file, int line) {
    if (file != NULL && file != reader->last_file) {
        reader->last_file = file;
        reader->last_file_copy = file[0] == '/' || reader->folder == NULL
                                     ? copy(reader, file)
                                     : tw_heap_print(reader->heap, "%s/%s", reader->folder, file);
    }
    return (tw_place){file != NULL ? reader->last_file_copy : NULL, line};
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &number) == 0 ? number : 0;
}

/* dwarf_decl_file takes file zero for none, but clang's DWARF 5 gives that number to the source itself. */
static tw_place place_of(Reader *reader, Dwarf_Die *die) {
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    int line = (int)number_of(die, DW_AT_decl_line);
    if (line == 0 || dwarf_diecu(die, &unit, NULL, NULL) == NULL ||
        dwarf_getsrcfiles(&unit, &files, NULL) != 0) {
        return (tw_place){0};
    }
    return place_at(reader, dwarf_filesrc(files, number_of(die, DW_AT_decl_file), NULL, NULL), line);
}

static bool find_type(Dwarf_Die *die, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) != NULL;
}

#define TW_EACH_CHILD(child, parent) \
    for (int more = dwarf_child((parent), &child); more == 0; more = dwarf_siblingof(&child, &child))

/* Types hold types, and scopes hold scopes. NOLINTBEGIN(misc-no-recursion) */

static const tw_type *type_of(Reader *reader, Dwarf_Die *die);

static tw_type_kind kind_of_base(Dwarf_Die *die, const char *name) {
    switch (number_of(die, DW_AT_encoding)) {
    case DW_ATE_boolean:
        return TW_TYPE_BOOL;
    case DW_ATE_float:
        return TW_TYPE_FLOAT;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return strcmp(name, "char") == 0 ? TW_TYPE_CHAR : TW_TYPE_SIGNED;
    default:
        return strcmp(name, "char") == 0 ? TW_TYPE_CHAR : TW_TYPE_UNSIGNED;
    }
}

static void read_members(Reader *reader, Dwarf_Die *die, tw_type *type) {
    Dwarf_Die child;
    TW_EACH_CHILD (child, die) {
        int tag = dwarf_tag(&child);
        /* A C++ base class is as good as an anonymous struct. */
        if ((tag == DW_TAG_member && !dwarf_hasattr(&child, DW_AT_declaration)) ||
            tag == DW_TAG_inheritance) {
            tw_member member = {copy(reader, dwarf_diename(&child)), place_of(reader, &child)};
            member.type = type_of(reader, &child);
            member.bit_field = dwarf_hasattr(&child, DW_AT_bit_size);
            member.offset = (uint32_t)(number_of(&child, DW_AT_data_member_location) +
                                       number_of(&child, DW_AT_data_bit_offset) / 8);
            *tw_grow(reader->heap, &type->members) = member;
        }
    }
}

/* An array of several dimensions becomes an array of arrays. */
static void read_dimensions(Reader *reader, Dwarf_Die range, const tw_type *element, tw_type *type) {
    Dwarf_Word count = dwarf_hasattr(&range, DW_AT_upper_bound) ? number_of(&range, DW_AT_upper_bound) + 1
                                                                : number_of(&range, DW_AT_count);
    if (dwarf_siblingof(&range, &range) == 0) {
        tw_type *row = tw_heap_take(reader->heap, sizeof *row);
        read_dimensions(reader, range, element, row);
        element = row;
    }
    *type = (tw_type){TW_TYPE_ARRAY, "", (uint32_t)(count * element->size), element};
}

static void read_type(Reader *reader, Dwarf_Die *die, tw_type *type) {
    const char *name = dwarf_diename(die);
    *type = (tw_type){.name = name != NULL ? copy(reader, name) : "",
                      .size = (uint32_t)number_of(die, DW_AT_byte_size)};
    Dwarf_Die inner;
    switch (dwarf_tag(die)) {
    case DW_TAG_base_type:
        type->kind = kind_of_base(die, type->name);
        break;
    case DW_TAG_enumeration_type:
        type->kind = TW_TYPE_SIGNED;
        break;
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
        type->kind = TW_TYPE_POINTER;
        type->size = sizeof(void *);
        type->points_to_const = find_type(die, &inner) && dwarf_tag(&inner) == DW_TAG_const_type;
        break;
    case DW_TAG_array_type:
        if (dwarf_child(die, &inner) == 0) {
            read_dimensions(reader, inner, type_of(reader, die), type);
        }
        break;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        type->kind = dwarf_tag(die) == DW_TAG_union_type ? TW_TYPE_UNION : TW_TYPE_STRUCT;
        read_members(reader, die, type);
        break;
    default:
        break;
    }
}

static tw_type *remember_type(Reader *reader, Dwarf_Die *die, bool *fresh) {
    KnownType **bucket = &reader->types[dwarf_dieoffset(die) % TYPE_BUCKETS];
    KnownType *known = *bucket;
    while (known != NULL && known->die != die->addr) {
        known = known->next;
    }
    *fresh = known == NULL;
    if (*fresh) {
        known = tw_heap_take(reader->heap, sizeof *known);
        *known = (KnownType){*bucket, die->addr, no_type};
        *bucket = known;
    }
    return &known->type;
}

/* The type of a variable, a member or a function's result, without its qualifiers. Only a pointer can lead
 * back to a type that is still being read, so what pointers point to is left for `variable_type`. */
static const tw_type *type_of(Reader *reader, Dwarf_Die *die) {
    Dwarf_Die found;
    if (!find_type(die, &found)) {
        return &no_type;
    }
    int tag = dwarf_tag(&found);
    if (tag == DW_TAG_const_type || tag == DW_TAG_volatile_type || tag == DW_TAG_restrict_type ||
        tag == DW_TAG_atomic_type) {
        return type_of(reader, &found);
    }
    bool fresh = false;
    tw_type *type = remember_type(reader, &found, &fresh);
    if (fresh && tag == DW_TAG_typedef) {
        const tw_type *meaning = type_of(reader, &found);
        *type = *meaning;
        type->name = copy(reader, dwarf_diename(&found));
        type->element = meaning->kind < TW_TYPE_POINTER ? meaning : meaning->element;
    } else if (fresh) {
        read_type(reader, &found, type);
    }
    return type;
}

static const tw_type *variable_type(Reader *reader, Dwarf_Die *die) {
    const tw_type *type = type_of(reader, die);
    Dwarf_Die pointer;
    if (type->kind != TW_TYPE_POINTER || !find_type(die, &pointer) ||
        dwarf_peel_type(&pointer, &pointer) != 0) {
        return type;
    }
    tw_type *whole = tw_heap_take(reader->heap, sizeof *whole);
    *whole = *type;
    whole->element = type_of(reader, &pointer);
    return whole;
}

/* By its label if it has no plain address, as with a thread's own variable. */
static tw_symbol *symbol_of(const Reader *reader, Dwarf_Die *die) {
    Dwarf_Addr address = 0;
    Dwarf_Attribute location;
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    const char *label = NULL;
    if (dwarf_lowpc(die, &address) != 0) {
        if (dwarf_getlocation(dwarf_attr(die, DW_AT_location, &location), &steps, &count) != 0 ||
            count == 0) {
            return NULL;
        }
        Dwarf_Attribute indexed;
        uint8_t last = steps[count - 1].atom;
        if (last == DW_OP_form_tls_address || last == DW_OP_GNU_push_tls_address) {
            label = dwarf_diename(die);
        } else if (last == DW_OP_addr) {
            address = steps[count - 1].number;
        } else if (last != DW_OP_addrx ||
                   dwarf_getlocation_attr(&location, &steps[count - 1], &indexed) != 0 ||
                   dwarf_formaddr(&indexed, &address) != 0) {
            return NULL;
        }
    }
    address += reader->bias;
    for (size_t i = 0; i < reader->section_count; i++) {
        const Section *section = &reader->sections[i];
        tw_symbol *symbol = section->symbol >= 0 ? &reader->symbols->items[section->symbol] : NULL;
        if (symbol != NULL && symbol->name == NULL &&
            (label != NULL ? section->label != NULL && strstr(section->label, label) != NULL
                           : address >= section->start && address < section->end)) {
            return symbol;
        }
    }
    return NULL;
}

static void read_scope(Reader *reader, Dwarf_Die *scope, tw_symbol *function) {
    Dwarf_Die child;
    TW_EACH_CHILD (child, scope) {
        int tag = dwarf_tag(&child);
        const char *name = dwarf_diename(&child);
        tw_symbol *symbol = name != NULL && (tag == DW_TAG_subprogram || tag == DW_TAG_variable)
                                ? symbol_of(reader, &child)
                                : NULL;
        if (symbol != NULL) {
            symbol->name = copy(reader, name);
            symbol->owner = function != NULL ? function->name : NULL;
            symbol->place = place_of(reader, &child);
            symbol->type = variable_type(reader, &child);
            read_scope(reader, &child, symbol);
        } else if (function != NULL && (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter)) {
            tw_variable variable = {name != NULL ? copy(reader, name) : "", place_of(reader, &child)};
            variable.type = variable_type(reader, &child);
            variable.parameter = tag == DW_TAG_formal_parameter;
            *tw_grow(reader->heap, &function->variables) = variable;
        } else if (tag == DW_TAG_lexical_block || tag == DW_TAG_namespace) {
            read_scope(reader, &child, function);
        }
    }
}

/* NOLINTEND(misc-no-recursion) */

static void read_sections(Reader *reader) {
    size_t names = 0;
    elf_getshdrstrndx(reader->elf, &names);
    elf_getshdrnum(reader->elf, &reader->section_count);
    reader->sections = tw_heap_take(reader->heap, reader->section_count * sizeof *reader->sections);
    for (size_t i = 0; i < reader->section_count; i++) {
        GElf_Shdr header;
        Section *section = &reader->sections[i];
        section->symbol = -1;
        if (gelf_getshdr(elf_getscn(reader->elf, i), &header) == NULL || (header.sh_flags & SHF_ALLOC) == 0) {
            continue;
        }
        /* A const table of pointers is writable only until the loader has relocated it. */
        const char *name = elf_strptr(reader->elf, names, header.sh_name);
        bool writable =
            (header.sh_flags & SHF_WRITE) != 0 && name != NULL && !tw_text_starts(name, ".data.rel.ro.");
        Dwarf_Addr start = header.sh_addr + reader->bias;
        *section = (Section){reader->symbols->count, start, start + header.sh_size};
        *tw_grow(reader->heap, reader->symbols) =
            (tw_symbol){(header.sh_flags & SHF_EXECINSTR) != 0 ? TW_SYMBOL_FUNCTION
                        : writable                             ? TW_SYMBOL_WRITABLE
                                                               : TW_SYMBOL_CONSTANT,
                        .type = &no_type};
    }
}

/* The section that an ELF symbol is in, or NULL if this file does not define it. */
static Section *find_symbol(const Reader *reader, size_t index, GElf_Sym *symbol, const char **name) {
    GElf_Addr address = 0;
    GElf_Word section = 0;
    *name = dwfl_module_getsym_info(reader->module, (int)index, symbol, &address, &section, NULL, NULL);
    return *name != NULL && section < reader->section_count && reader->sections[section].symbol >= 0
               ? &reader->sections[section]
               : NULL;
}

static void read_labels(Reader *reader) {
    int count = dwfl_module_getsymtab(reader->module);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        const char *name = NULL;
        Section *section = find_symbol(reader, (size_t)i, &symbol, &name);
        if (section != NULL && GELF_ST_TYPE(symbol.st_info) != STT_SECTION && symbol.st_size > 0) {
            section->label = name;
            if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL) {
                reader->symbols->items[section->symbol].link_name = copy(reader, name);
            }
        }
    }
}

static void read_references(Reader *reader, Elf_Scn *relocations, const Section *from) {
    tw_symbol *user = &reader->symbols->items[from->symbol];
    Elf_Data *data = elf_getdata(relocations, NULL);
    GElf_Rela relocation;
    for (int i = 0; data != NULL && gelf_getrela(data, i, &relocation) != NULL; i++) {
        GElf_Sym symbol;
        const char *name = NULL;
        const Section *to = find_symbol(reader, GELF_R_SYM(relocation.r_info), &symbol, &name);
        tw_reference reference = {to == NULL ? copy(reader, name) : NULL, to != NULL ? to->symbol : -1,
                                  user->place};
        Dwfl_Line *line = user->kind == TW_SYMBOL_FUNCTION
                              ? dwfl_module_getsrc(reader->module, from->start + relocation.r_offset)
                              : NULL;
        if (line != NULL) {
            int number = 0;
            const char *file = dwfl_lineinfo(line, NULL, &number, NULL, NULL, NULL);
            reference.place = place_at(reader, file, number);
        }
        *tw_grow(reader->heap, &user->references) = reference;
    }
}

static void read_module(Reader *reader) {
    read_sections(reader);
    read_labels(reader);
    Dwarf_Addr bias = 0;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(reader->module, unit, &bias)) != NULL;) {
        Dwarf_Attribute folder;
        reader->folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &folder));
        read_scope(reader, unit, NULL);
    }
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_RELA &&
            header.sh_info < reader->section_count && reader->sections[header.sh_info].symbol >= 0) {
            read_references(reader, section, &reader->sections[header.sh_info]);
        }
    }
}

/* The object holds its own debug information. The default would go looking, also on servers. */
static int find_no_other_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum, char **found) {
    (void)module, (void)user, (void)name, (void)base, (void)file, (void)link, (void)checksum, (void)found;
    return -1;
}

bool tw_object_read(tw_heap *heap, const char *path, tw_symbols *symbols, tw_error *error) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_other_file,
                                             .section_address = dwfl_offline_section_address};
    Reader reader = {heap, symbols};
    Dwfl *session = dwfl_begin(&callbacks);
    reader.module = session != NULL ? dwfl_report_offline(session, path, path, -1) : NULL;
    if (reader.module != NULL && dwfl_report_end(session, NULL, NULL) == 0) {
        reader.elf = dwfl_module_getelf(reader.module, &reader.bias);
    }
    if (reader.elf != NULL) {
        read_module(&reader);
    } else {
        tw_fail(error, "%s can't be read: %s", path, dwfl_errmsg(-1));
    }
    dwfl_end(session);
    return reader.elf != NULL;
}
