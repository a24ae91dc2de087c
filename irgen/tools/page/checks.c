// Finds the source lines that still have a run-time check, so that the page can say which pass
// removed one.
#include "irgen/tools/page/parts.h"

#include "irgen/upp/walk.h"

static void note_line(json_t *lines, int line) {
  json_array_append_new(lines, json_integer(line));
}

static void note_expr(UppExpr *expr, void *lines) {
  if ((expr->kind == UPP_LOAD && expr->access.is_checked) ||
      (expr->kind == UPP_BINARY && expr->binary.mark == UPP_CHECKED))
    note_line(lines, expr->position.line);
}

static void note_stmt(UppStmt *stmt, void *lines) {
  if (stmt->kind == UPP_STORE && stmt->store.access.is_checked)
    note_line(lines, stmt->position.line);
}

// Where failures were merged, the line is a choice between constants.
static void note_failure(LLVMValueRef line, GHashTable *seen, json_t *lines) {
  if (LLVMIsAConstantInt(line))
    note_line(lines, (int)LLVMConstIntGetZExtValue(line));
  else if ((LLVMIsAPHINode(line) || LLVMIsASelectInst(line)) && g_hash_table_add(seen, line))
    for (int i = LLVMIsASelectInst(line) != NULL; i < LLVMGetNumOperands(line); i++)
      note_failure(LLVMGetOperand(line, (unsigned)i), seen, lines);
}

json_t *page_checked_lines(const Compilation *compilation, Form form) {
  static const char *const FAILURES[] = {"ppc_fail_index", "ppc_fail_division"};
  json_t *lines = json_array();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  if (form == FORM_UPP)
    upp_walk_program(compilation->upp, (UppVisitor){note_expr, note_stmt, lines});
  for (size_t i = 0; form == FORM_IR && i < G_N_ELEMENTS(FAILURES); i++) {
    LLVMValueRef failure = LLVMGetNamedFunction(compilation->module, FAILURES[i]);
    for (LLVMUseRef use = failure ? LLVMGetFirstUse(failure) : NULL; use;
         use = LLVMGetNextUse(use)) {
      LLVMValueRef call = LLVMGetUser(use);
      note_failure(LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1), seen, lines);
    }
  }
  return lines;
}
