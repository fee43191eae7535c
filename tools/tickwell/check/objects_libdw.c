/* Reads ELF object files. libdwfl gives each section an address and relocates the debug information to match,
 * so a symbol here is a section, and an address in the debug information tells which. */
#include "base/text.h"
#include "objects.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <string.h>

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
    const char *last_file, *last_file_copy;
} Reader;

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

static bool is_qualifier(Dwarf_Die *type) {
    const int tag = dwarf_tag(type);
    return tag == DW_TAG_const_type || tag == DW_TAG_volatile_type || tag == DW_TAG_restrict_type ||
           tag == DW_TAG_atomic_type;
}

static bool is_pointer(Dwarf_Die *type) {
    return dwarf_tag(type) == DW_TAG_pointer_type || dwarf_tag(type) == DW_TAG_reference_type;
}

/* Of a variable, a parameter or a function's result. */
static tw_declared_type type_of(const Reader *reader, Dwarf_Die *die) {
    tw_declared_type declared = {""};
    Dwarf_Die named, bare;
    if (!find_type(die, &named) || dwarf_peel_type(&named, &bare) != 0) {
        return declared;
    }
    if (is_pointer(&bare)) {
        declared.holds_pointers = true;
        if (!find_type(&bare, &named)) {
            return declared;
        }
        declared.points_to_const = dwarf_tag(&named) == DW_TAG_const_type;
    } else if (dwarf_tag(&bare) == DW_TAG_array_type) {
        declared.holds_pointers =
            find_type(&bare, &bare) && dwarf_peel_type(&bare, &bare) == 0 && is_pointer(&bare);
    }
    while (is_qualifier(&named) && find_type(&named, &named)) {
    }
    declared.name = dwarf_diename(&named) != NULL ? copy(reader, dwarf_diename(&named)) : "";
    return declared;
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

/* NOLINTNEXTLINE(misc-no-recursion): scopes hold scopes. */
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
            symbol->type = type_of(reader, &child);
            read_scope(reader, &child, symbol);
        } else if (function != NULL && tag == DW_TAG_formal_parameter) {
            const tw_declared_type type = type_of(reader, &child);
            *tw_grow(reader->heap, &function->parameters) = type;
        } else if (tag == DW_TAG_lexical_block || tag == DW_TAG_namespace) {
            read_scope(reader, &child, function);
        }
    }
}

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
                        .type = {""}};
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
