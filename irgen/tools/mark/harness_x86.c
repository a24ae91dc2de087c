// The harness for x86 and x86-64. Each call goes through a stub, which exchanges the stack for one
// of its own to note the registers, and compares them afterwards. The answer's lines keep their
// numbers.
#include "irgen/tools/mark/grader.h"

enum { NOTES_SIZE = 64 << 20, SPOILT = 0x5bad0001 };

typedef struct {
  const Harness *harness;
  GString *out;
  const char *sp, *scratch; // the scratch register is a temporary
  int word;
  char suffix;
} Writer;

#define ADD(...) g_string_append_printf(writer->out, __VA_ARGS__)

// The four digits that name a register at a site, as one word.
static unsigned code_of(int site, int kept) {
  char digits[12];
  g_snprintf(digits, sizeof digits, "%04d", site * REGISTER_ROOM + kept);
  unsigned code;
  memcpy(&code, digits, sizeof code);
  return code;
}

static int count_of(const char *const *registers) {
  return (int)g_strv_length((char **)registers);
}

// The notes end with the stack pointer and the site, where check.return can find them.
static void add_entry(const Writer *writer, const Site *site, int index) {
  const Harness *harness = writer->harness;
  ADD("check.%d: pop%c check.address\nxchg %s, check.top\npush%c check.address\n", index,
      writer->suffix, writer->sp, writer->suffix);
  for (int i = 1; harness->kept[i]; i++)
    ADD("push %s\n", harness->kept[i]);
  for (int i = 0; harness->temporaries[i]; i++)
    ADD("push %s\n", harness->temporaries[i]);
  ADD("push%c check.top\npush $%u\nxchg %s, check.top\n", writer->suffix, code_of(index, 0),
      writer->sp);
  for (int i = 1; !site->caller && harness->kept[i]; i++)
    ADD("mov $%d, %s\n", SPOILT + 0x100 * i, harness->kept[i]);
  ADD("call %s\n", site->label);
}

static void add_return(const Writer *writer, const Site *site, int index, Spoiling spoiling) {
  const Harness *harness = writer->harness;
  ADD("xchg %s, check.top\npop %s\nmovl %%ecx, check.code\npop %s\ncmp check.top, %s\njne "
      "check.broken\n",
      writer->sp, writer->scratch, writer->scratch, writer->scratch);
  for (int i = count_of(harness->temporaries); i-- > 0;) {
    ADD("pop %s\n", harness->temporaries[i]);
    if (spoils(spoiling, index, i))
      ADD("mov $%d, %s\n", SPOILT + 0x10 * i, harness->temporaries[i]);
  }
  for (int i = count_of(harness->kept); i-- > 1;) {
    ADD("movl $%u, check.code\n", code_of(index, i));
    if (site->caller)
      ADD("cmp (%s), %s\n", writer->sp, harness->kept[i]);
    else
      ADD("cmp $%d, %s\n", SPOILT + 0x100 * i, harness->kept[i]);
    ADD("jne check.broken\npop %s\n", harness->kept[i]);
  }
  ADD("pop%c check.address\nxchg %s, check.top\njmp *check.address\n", writer->suffix, writer->sp);
}

// A return with the wrong stack pointer would go astray, so it is caught first.
static void add_ending(const Writer *writer) {
  const char *scratch = writer->scratch;
  ADD("check.return: mov check.top, %s\nmovl (%s), %%ecx\nmovl %%ecx, check.code\nmov check.top, "
      "%s\nmov %d(%s), %s\nsub $%d, %s\ncmp %s, %s\njne check.broken\nret\n",
      scratch, scratch, scratch, writer->word, scratch, scratch, writer->word, scratch, scratch,
      writer->sp);
  ADD("check.broken: movl $%zu, %%edx\n%s\n", strlen(HARNESS_MARK) + 1 + sizeof(unsigned),
      writer->word == 4 ? "movl $4, %eax\nmovl $1, %ebx\nmovl $check.mark, %ecx\nint $0x80\nmovl "
                          "$1, %eax\nint $0x80"
                        : "movl $1, %eax\nmovl $1, %edi\nmovl $check.mark, %esi\nsyscall\nmovl "
                          "$60, %eax\nsyscall");
  g_autofree char *mark = g_strescape(HARNESS_MARK, NULL);
  ADD(".data\ncheck.mark: .ascii \"%s%c\"\ncheck.code: .long 0\n.balign 8\ncheck.address: .quad "
      "0\ncheck.top: %s check.notes + %d\n.lcomm check.notes, %d\n",
      mark, MARK_BROKEN, writer->word == 4 ? ".long" : ".quad", NOTES_SIZE, NOTES_SIZE);
}

static void write_x86(const Writer *writer, const Answer *answer, Spoiling spoiling,
                      GArray *lines) {
  for (int number = 1; number <= answer->assembly->line_count; number++) {
    const HandLine *line = &answer->assembly->lines[number - 1];
    int site = spoiling.is_absent ? -1 : answer_site_at(answer, number);
    bool returns = line->is_instruction && !*line->operands &&
                   g_strv_contains((const char *[]){"ret", "retl", "retq", NULL}, line->word);
    if (site >= 0)
      ADD("%s call check.%d", line->labels, site);
    else if (returns && !spoiling.is_absent && !answer->has_other_calls)
      ADD("%s jmp check.return", line->labels);
    else
      handwritten_print_line(line, writer->out);
    ADD("\n");
    g_array_append_val(lines, number);
  }
  ADD(".att_syntax\n.text\n%s",
      g_hash_table_contains(answer->assembly->labels, "_start") ? ".globl _start\n" : "");
  for (int i = 0; i < (int)answer->sites->len; i++) {
    const Site *site = &g_array_index(answer->sites, Site, i);
    if (!site->caller)
      ADD(".globl %s\n%s: jmp %s\n", site->callee, site->callee,
          spoiling.is_absent ? site->label : "1f\n1:");
    add_entry(writer, site, i);
    add_return(writer, site, i, spoiling);
  }
  add_ending(writer);
}

static void write_32(const Answer *answer, Spoiling spoiling, GString *out, GArray *lines) {
  write_x86(&(Writer){&HARNESS_X86, out, "%esp", "%ecx", 4, 'l'}, answer, spoiling, lines);
}

static void write_64(const Answer *answer, Spoiling spoiling, GString *out, GArray *lines) {
  write_x86(&(Writer){&HARNESS_X86_64, out, "%rsp", "%rcx", 8, 'q'}, answer, spoiling, lines);
}

const Harness HARNESS_X86 = {{"%esp", "%ebp", "%ebx", "%esi", "%edi"}, {"%ecx", "%edx"}, write_32};
const Harness HARNESS_X86_64 = {{"%rsp", "%rbp", "%rbx", "%r12", "%r13", "%r14", "%r15"},
                                {"%rcx", "%rdx", "%rsi", "%rdi", "%r8", "%r9", "%r10", "%r11"},
                                write_64};
