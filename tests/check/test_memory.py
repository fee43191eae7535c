"""Memory that was never written is named, wherever it came from, even if every run reads the same."""
import os
import unittest

from planting import NewGame

TOP = """#include <alloca.h>
         #include <string.h>
         typedef struct { uint8_t kind; int32_t count; } Padded;
         static int32_t from_stack(void) {
             int32_t numbers[4];
             numbers[0] = 1;
             if (numbers[2] == 12345) return 7;
             return 0;
         }
         static int32_t from_alloca(void) { return *(int32_t *)alloca(16); }
         static int32_t from_heap(size_t size, size_t index) {
             int32_t *numbers = size > 8 ? realloc(calloc(2, 4), size) : malloc(size);
             int32_t number = numbers[index];
             free(numbers);
             return number;
         }
         static void save_padding(tw_sim *sim) {
             Padded padded;
             padded.kind = 1, padded.count = 2;
             tw_save_bytes(sim, "padded", &padded, sizeof padded);
         }
         static int32_t from_engine(tw_sim *sim) {
             tw_asset_info info;
             tw_asset_exists(sim, "absent.txt", &info);
             return (int32_t)info.size;
         }"""
UPDATE = """char source = tw_tick(sim) == 30 ? getenv("SOURCE")[0] : 0; // tickwell: allow
            if (source == 's') state->luck = from_stack();
            if (source == 'a') state->luck = from_alloca();
            if (source == 'm') state->luck = from_heap(8, 1);
            if (source == 'r') state->luck = from_heap(64, 9);
            if (source == 'o') state->luck = from_heap(8, 2) * 0;
            if (source == 'p') save_padding(sim);
            if (source == 'e') state->luck = from_engine(sim);"""


class Memory(NewGame):
    def find(self, source, code, *phrases):
        if not self.source.read_text(encoding="utf-8").count("from_stack"):
            self.plant(TOP, fields="int32_t luck;", update=UPDATE)
        self.check("--runs=0", env={**os.environ, "SOURCE": source})
        self.expect(code, "in tick 31 of tests/first.twr", *phrases)
        self.expect_no_other_fault()

    def test_the_stack(self):
        self.find("stack", "== 12345", "`from_stack` uses memory that was never written", "a local variable")

    def test_alloca(self):
        self.find("alloca", "int32_t luck", "`luck` takes its value from memory that was never written",
                  "in `from_alloca`")

    def test_malloc_and_realloc(self):
        for source in ("malloc", "realloc"):
            self.find(source, "int32_t luck", "`luck` takes its value", "from an allocation in `from_heap`")

    def test_padding(self):
        self.find("padding", None, "never written", "in `save_padding`")

    def test_a_result_that_the_engine_did_not_fill(self):
        self.find("engine", "int32_t luck", "`luck` takes its value", "in `from_engine`")

    def test_a_read_past_the_end(self):
        self.find("overrun", "= numbers[index]", "`from_heap` misuses memory", "after a block of size 8")


if __name__ == "__main__":
    unittest.main()
