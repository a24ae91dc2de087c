// The harness for SPIM and MARS. Each call goes through a stub, which notes the registers on a
// stack of its own and compares them afterwards. $k0 counts the instructions, as they are written.
#include "irgen/tools/mark/grader.h"

enum { FRAME_SIZE = 4 * 2 * REGISTER_ROOM, DEEPEST_CHECKED = 256, SPOILT = 0x5bad0001 };
enum { FIRST_SAVED = 3, RETURN_ADDRESS = 1 }; // in `kept`

typedef struct {
  GString *out;
  GArray *lines;
} Writer;

static void add(const Writer *writer, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
static void add(const Writer *writer, int line, const char *format, ...) {
  size_t start = writer->out->len;
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(writer->out, format, arguments);
  va_end(arguments);
  g_string_append_c(writer->out, '\n');
  for (size_t at = start; at < writer->out->len; at++)
    if (writer->out->str[at] == '\n')
      g_array_append_val(writer->lines, line);
}

static void add_line(const Writer *writer, const HandLine *line, int number, int site) {
  if (!line->is_instruction) {
    add(writer, number, "%s %s %s", line->labels, line->word, line->operands);
    return;
  }
  add(writer, number, "%s addiu $k0, $k0, 1", line->labels);
  if (g_ascii_strcasecmp(line->word, "syscall") == 0)
    add(writer, number, "beq $v0, 10, check.end\nbeq $v0, 17, check.end");
  if (site >= 0)
    add(writer, number, "jal check.%d", site);
  else
    add(writer, number, "%s %s", line->word, line->operands);
}

// Leaves the frame's address in $k0.
static void move_top(const Writer *writer, int line, int change) {
  add(writer, line,
      "sw $k0, check.count\nlw $k0, check.top\naddiu $k1, $k0, %d\nsw $k1, check.top\n"
      "la $k1, check.frames\naddu $k0, $k0, $k1\naddiu $k0, $k0, %d",
      change, MIN(change, 0));
}

// A call from outside gets telling values in the saved registers. The answer's own calls cannot,
// since it may pass things in them.
static void add_entry(const Writer *writer, const Site *site, int index) {
  const Harness *harness = &HARNESS_MIPS;
  add(writer, site->line,
      "check.%d: lw $k1, check.top\nblt $k1, %d, check.%d.enter\nj %s\ncheck.%d.enter:", index,
      FRAME_SIZE * DEEPEST_CHECKED, index, site->label, index);
  move_top(writer, site->line, FRAME_SIZE);
  for (int i = 0; harness->kept[i]; i++) {
    add(writer, site->line, "sw %s, %d($k0)", harness->kept[i], 4 * i);
    if (!site->caller && i >= FIRST_SAVED)
      add(writer, site->line, "li %s, %d", harness->kept[i], SPOILT + 0x100 * i);
  }
  for (int i = 0; harness->temporaries[i]; i++)
    add(writer, site->line, "sw %s, %d($k0)", harness->temporaries[i], 4 * (REGISTER_ROOM + i));
  add(writer, site->line, "lw $k0, check.count\njal %s", site->label);
}

// $ra is left pointing at a complaint, for a routine that returns without having saved its own.
static void add_return(const Writer *writer, const Site *site, int index, Spoiling spoiling) {
  const Harness *harness = &HARNESS_MIPS;
  move_top(writer, 0, -FRAME_SIZE);
  for (int i = 0; harness->kept[i]; i++) {
    if (i == RETURN_ADDRESS)
      continue;
    if (!site->caller && i >= FIRST_SAVED)
      add(writer, 0, "li $k1, %d", SPOILT + 0x100 * i);
    else
      add(writer, 0, "lw $k1, %d($k0)", 4 * i);
    add(writer, 0, "li $a1, %d\nbne $k1, %s, check.%d.broken\nlw %s, %d($k0)",
        index * REGISTER_ROOM + i, harness->kept[i], index, harness->kept[i], 4 * i);
  }
  for (int i = 0; harness->temporaries[i]; i++)
    if (spoils(spoiling, index, i))
      add(writer, 0, "li %s, %d", harness->temporaries[i], SPOILT + 0x10 * i);
    else
      add(writer, 0, "lw %s, %d($k0)", harness->temporaries[i], 4 * (REGISTER_ROOM + i));
  add(writer, 0, "lw $k1, %d($k0)\nlw $k0, check.count\nla $ra, check.%d.lost\njr $k1",
      4 * RETURN_ADDRESS, index);
  add(writer, 0, "check.%d.lost: li $a1, %d\ncheck.%d.broken: j check.broken", index,
      index * REGISTER_ROOM + RETURN_ADDRESS, index);
}

static void add_ending(const Writer *writer) {
  g_autofree char *mark = g_strescape(HARNESS_MARK, NULL);
  add(writer, 0,
      "check.end: move $a1, $k0\nli $a2, %d\nj check.stop\ncheck.broken: li $a2, %d\n"
      "check.stop: la $a0, check.mark\nli $v0, 4\nsyscall\nmove $a0, $a2\nli $v0, 11\nsyscall\n"
      "move $a0, $a1\nli $v0, 1\nsyscall\nli $v0, 10\nsyscall\n"
      ".data\ncheck.mark: .asciiz \"%s\"\n.align 2\ncheck.count: .word 0\ncheck.top: .word "
      "0\ncheck.frames: .space %d",
      MARK_COUNTED, MARK_BROKEN, mark, FRAME_SIZE * DEEPEST_CHECKED);
}

static void add_partner(const Writer *writer, const GString *text) {
  Arena *arena = arena_new();
  Handwritten *partner = handwritten_read(arena, source_new(arena, "", text->str, text->len), true);
  for (int i = 0; i < partner->line_count; i++)
    add_line(writer, &partner->lines[i], 0, -1);
  handwritten_free(partner);
  arena_free(arena);
}

// A whole program may exit, return from main, or run off its end. Its main need save nothing.
static void write_mips(const Answer *answer, Spoiling spoiling, GString *out, GArray *lines) {
  Writer writer = {out, lines};
  if (answer->partner)
    add_partner(&writer, answer->partner);
  else
    add(&writer, 0, ".text\n.globl main\nmain: li $k0, 0\njal " OWN_PREFIX "main\nj check.end");
  add(&writer, 0, ".data\n.align 2\n.text");
  for (int i = 1; i <= answer->assembly->line_count; i++)
    add_line(&writer, &answer->assembly->lines[i - 1], i,
             spoiling.is_absent ? -1 : answer_site_at(answer, i));
  add(&writer, 0, ".text");
  add_ending(&writer);
  add(&writer, 0, ".text");
  for (int i = !answer->partner; i < (int)answer->sites->len; i++) {
    const Site *site = &g_array_index(answer->sites, Site, i);
    if (!site->caller)
      add(&writer, 0, spoiling.is_absent ? "%s: j " OWN_PREFIX "%s" : "%s: # %s", site->callee,
          site->callee);
    add_entry(&writer, site, i);
    add_return(&writer, site, i, spoiling);
  }
}

const Harness HARNESS_MIPS = {
    {"$sp", "$ra", "$gp", "$s0", "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7", "$fp"},
    {"$t0", "$t1", "$t2", "$t3", "$t4", "$t5", "$t6", "$t7", "$t8", "$t9", "$a0", "$a1", "$a2",
     "$a3"},
    write_mips};
