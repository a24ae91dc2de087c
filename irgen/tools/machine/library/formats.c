// The formats of printf and scanf, for integers, characters and strings.
#include "irgen/tools/machine/state.h"

enum { WIDEST_FIELD = 4096, END_OF_FILE = -1 };

typedef struct {
  char flags[8];
  int width, precision; // -1 if it has none
  int size;             // of an integer, in bytes
  char letter;
} Conversion;

static int read_field(Machine *machine, const char **at, bool takes_star) {
  char *end;
  int64_t value = g_ascii_isdigit(**at) ? g_ascii_strtoll(*at, &end, 10) : -1;
  if (value >= 0) {
    *at = end;
  } else if (takes_star && **at == '*') {
    ++*at;
    value = take_integer(machine);
  }
  return (int)CLAMP(value, -1, WIDEST_FIELD);
}

// `*at` is just after the percent sign, and is left after the conversion.
static Conversion read_conversion(Machine *machine, const char **at, bool is_printing) {
  Conversion conversion = {.precision = -1, .size = 4};
  size_t count = strspn(*at, is_printing ? "-+ #0" : "*");
  g_strlcpy(conversion.flags, *at, MIN(count + 1, sizeof conversion.flags));
  *at += count;
  conversion.width = read_field(machine, at, is_printing);
  if (**at == '.') {
    ++*at;
    int precision = read_field(machine, at, is_printing);
    conversion.precision = MAX(precision, 0);
  }
  for (int longs = 0; **at && strchr("hlzjt", **at); ++*at)
    conversion.size = **at == 'h' ? (conversion.size + 1) / 2 : longs++ ? 8 : machine->cpu->word;
  conversion.letter = **at;
  *at += **at != '\0';
  return conversion;
}

static void refuse(Machine *machine, char letter) {
  if (letter && strchr("aefgAEFGL", letter))
    report_fault(machine, "is given '%%%c', but ppc's machine has no floating point", letter);
  else
    report_fault(machine, "is given '%%%c', a conversion that ppc's machine lacks",
                 g_ascii_isgraph(letter) ? letter : ' ');
}

static int64_t take_number(Machine *machine, Conversion conversion) {
  uint64_t bits = take_address(machine);
  if (conversion.size > machine->cpu->word)
    bits |= take_address(machine) << 32;
  int unused = 64 - 8 * conversion.size;
  return strchr("di", conversion.letter) ? (int64_t)(bits << unused) >> unused
                                         : (int64_t)(bits << unused >> unused);
}

// The format that the host's printf gets is made of checked parts only.
static void print_conversion(Machine *machine, Conversion conversion, bool is_for_console,
                             GString *out) {
  int width = MAX(conversion.width, 0) * (strchr(conversion.flags, '-') ? -1 : 1);
  if (conversion.letter == '%') {
    g_string_append_c(out, '%');
  } else if (conversion.letter == 'c') {
    g_string_append_printf(out, "%*c", width, take_integer(machine));
  } else if (conversion.letter == 's') {
    g_string_append_printf(out, "%*.*s", width, conversion.precision, take_string(machine));
  } else if (conversion.letter == 'p') {
    g_string_append_printf(out, "%#*llx", width, (unsigned long long)take_address(machine));
  } else if (conversion.letter && strchr("diuxXo", conversion.letter)) {
    g_autofree char *format = g_strdup_printf("%%%s*.*ll%c", conversion.flags, conversion.letter);
    int64_t number = take_number(machine, conversion);
    if (is_for_console && strchr("diu", conversion.letter))
      console_note_number(machine, out->len);
    g_string_append_printf(out, format, width, conversion.precision, (long long)number);
  } else {
    refuse(machine, conversion.letter);
  }
}

void format_print(Machine *machine, bool is_for_console, GString *out) {
  const char *at = take_string(machine);
  while (*at && !machine_has_ended(machine) && out->len <= LINUX_DATA_END - DATA_BASE)
    if (*at++ == '%')
      print_conversion(machine, read_conversion(machine, &at, true), is_for_console, out);
    else
      g_string_append_c(out, at[-1]);
}

typedef struct {
  Machine *machine;
  const char *text; // NULL for the console
} Scanner;

static int peek(const Scanner *scanner) {
  return !scanner->text   ? console_peek(scanner->machine)
         : *scanner->text ? (uint8_t)*scanner->text
                          : END_OF_FILE;
}

static char take(Scanner *scanner) {
  return (char)(scanner->text ? *scanner->text++ : console_take(scanner->machine));
}

static void skip_spaces(Scanner *scanner) {
  while (peek(scanner) >= 0 && g_ascii_isspace(peek(scanner)))
    take(scanner);
}

static bool belongs(char letter, const GString *word, int byte) {
  if (letter == 'c' || letter == 's')
    return letter == 'c' || !g_ascii_isspace(byte);
  if (byte == '-' || byte == '+')
    return word->len == 0;
  bool may_be_hex = letter == 'x' || (letter == 'i' && strpbrk(word->str, "xX"));
  return (may_be_hex ? g_ascii_isxdigit(byte) : g_ascii_isdigit(byte)) ||
         (g_ascii_tolower((char)byte) == 'x' && strchr("xi", letter) &&
          g_str_equal(word->str, "0"));
}

// Returns whether the input had such a value.
static bool scan_conversion(Scanner *scanner, Conversion conversion) {
  char letter = conversion.letter;
  if (!letter || !strchr("diuxcs", letter)) {
    refuse(scanner->machine, letter);
    return false;
  }
  size_t most = conversion.width > 0 ? (size_t)conversion.width : letter == 'c' ? 1 : SIZE_MAX;
  g_autoptr(GString) word = g_string_new("");
  if (letter != 'c')
    skip_spaces(scanner);
  while (word->len < most && peek(scanner) >= 0 && belongs(letter, word, peek(scanner)))
    g_string_append_c(word, take(scanner));
  bool is_text = letter == 'c' || letter == 's';
  if (word->len == (is_text ? 0 : strspn(word->str, "+-")))
    return false;
  int64_t number = g_ascii_strtoll(word->str, NULL, letter == 'x' ? 16 : letter == 'i' ? 0 : 10);
  if (!*conversion.flags)
    memory_write(scanner->machine, take_address(scanner->machine),
                 is_text ? (void *)word->str : &number,
                 is_text ? word->len + (letter == 's') : (uint64_t)conversion.size);
  return true;
}

int64_t format_scan(Machine *machine, const char *text) {
  Scanner scanner = {machine, text};
  g_autofree char *format = g_strdup(take_string(machine));
  int64_t count = 0;
  bool matches = true;
  for (const char *at = format; *at && matches && !machine_has_ended(machine);) {
    if (g_ascii_isspace(*at)) {
      skip_spaces(&scanner);
      at++;
    } else if (*at == '%' && at[1] != '%') {
      at++;
      Conversion conversion = read_conversion(machine, &at, false);
      matches = scan_conversion(&scanner, conversion);
      count += matches && !*conversion.flags;
    } else {
      matches = peek(&scanner) == (uint8_t)*at && take(&scanner);
      at += 1 + (*at == '%');
    }
  }
  return count == 0 && !matches && peek(&scanner) < 0 ? END_OF_FILE : count;
}
