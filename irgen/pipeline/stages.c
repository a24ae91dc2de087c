// The table of stages. A stage runs only where its test holds, and sees what the one before it
// left.
//
// PP has no floating point, records, exceptions or indirect calls, and inlining is planned
// beforehand, so the list of LLVM's passes is much shorter than LLVM's own. None of them changes a
// signature or a calling convention: frames are as the ABI describes them.
#include "irgen/pipeline/stages.h"

#include "irgen/fold/fold.h"
#include "irgen/optimise/optimise.h"
#include "irgen/vectorise/vectorise.h"

#define TEST(name, condition)                                                                      \
  static bool name(const Compilation *c) {                                                         \
    return condition;                                                                              \
  }

TEST(from_pp, c->input.form == FORM_PP)
TEST(from_upp, c->input.form == FORM_UPP)
TEST(from_ir, c->input.form == FORM_IR)
TEST(has_upp, c->upp)
TEST(folds, c->upp && c->settings.folds)
TEST(at_g, c->settings.level == LEVEL_G)
TEST(optimises, c->settings.level >= LEVEL_1)
TEST(optimises_upp, c->upp &&optimises(c))
TEST(optimises_loops, c->upp && c->settings.level >= LEVEL_2)
TEST(speculates, optimises_loops(c) && c->settings.target->processor->speculates)
TEST(refolds, optimises_loops(c) && c->settings.folds && !c->settings.rules)
// The other passes bring nearly all the speed that x86 can gain, in half the time.
TEST(is_thorough, c->settings.level >= c->settings.target->processor->thorough_level)
TEST(is_quick, optimises(c) && !is_thorough(c))
TEST(has_base_cases, c->has_base_cases)

static void fold_with(Compilation *compilation, GArray *rewrites) {
  UppProgram *program = compilation->upp;
  const Settings *settings = &compilation->settings;
  Folder folder = {compilation->arena, settings->rules ? settings->rules : rules_built_in(),
                   program->machine, settings->has_checks && !program->is_course_dialect, rewrites};
  fold_program(&folder, program);
}

static bool fold(Compilation *compilation) {
  fold_with(compilation, compilation->settings.keeps_rewrites ? compilation->rewrites : NULL);
  return true;
}

static bool refold(Compilation *compilation) {
  fold_with(compilation, NULL);
  return true;
}

static bool analyse(Compilation *compilation) {
  compilation->is_hasty = compilation_facts(compilation)->bulk == BULK_HUGE;
  if (compilation->is_hasty)
    compilation->settings.level = LEVEL_0;
  return true;
}

static bool move_globals(Compilation *compilation) {
  optimise_globals(compilation->arena, compilation->upp);
  return true;
}

static bool vectorise(Compilation *compilation) {
  vectorise_loops(compilation->arena, compilation->upp, compilation->facts);
  return true;
}

static bool convert_ifs(Compilation *compilation) {
  vectorise_branches(compilation->arena, compilation->upp, compilation->facts);
  return true;
}

static bool version_loops(Compilation *compilation) {
  optimise_loop_checks(compilation->arena, compilation->upp, compilation->facts);
  return true;
}

static bool find_carries(Compilation *compilation) {
  compilation->carries = optimise_find_carries(compilation->facts);
  return true;
}

static bool plan_inlining(Compilation *compilation) {
  enum { ROOM_PER_LEVEL = 260 }; // in nodes, for a recursive routine and its copies
  int room = ROOM_PER_LEVEL * (int)(compilation->settings.level - LEVEL_1);
  compilation->inlining = inlining_plan(compilation->arena, compilation->facts, room);
  return true;
}

static bool release_base_cases(Compilation *compilation) {
  compilation->has_base_cases = ir_release_base_cases(compilation->module);
  return true;
}

#define OWN(stage, form, test, function, text) {stage, form, test, text, .run = (function)}
#define PASS(stage, options, over, test, text, ...)                                                \
  {stage, FORM_IR, test, text, .pass = stage options, .scope = OVER_##over, __VA_ARGS__}
#define BACK_END(stage, stop, llvm_pass, text)                                                     \
  {stage, FORM_CODE, NULL, text, .machine_stop = (stop), .machine_pass = (llvm_pass)}
#define QUADRATIC .can_be_quadratic = true

// The passes that stand in the table more than once.
#define SIMPLIFY_BLOCKS(options, test)                                                             \
  PASS("simplifycfg", options, FUNCTIONS, test,                                                    \
       "Merges blocks, and turns short branches into selects")
#define COMBINE(test)                                                                              \
  PASS("instcombine", "<max-iterations=1;no-verify-fixpoint>", FUNCTIONS, test,                    \
       "LLVM's folder: rewrites instructions into simpler ones", QUADRATIC)
#define TAIL_CALLS(test)                                                                           \
  PASS("tailcallelim", "", FUNCTIONS, test, "Turns tail recursion into loops")
#define THREAD_JUMPS(test)                                                                         \
  PASS("jump-threading", "", FUNCTIONS, test, "Skips a test whose outcome the path decides",       \
       QUADRATIC)
#define USE_RANGES                                                                                 \
  PASS("correlated-propagation", "", FUNCTIONS, is_thorough,                                       \
       "Uses what tests show of a value's range", QUADRATIC)
#define HOIST(options, test)                                                                       \
  PASS("licm", options, LOOPS_WITH_MEMORY, test, "Moves invariant code out of loops")
#define INLINE(test) PASS("always-inline", "", MODULE, test, "Inlines the calls that ppc chose")
#define DROP_UNUSED(test)                                                                          \
  PASS("globaldce", "", MODULE, test, "Deletes unused functions and globals")
#define SHARE_VALUES(options, test)                                                                \
  PASS("early-cse", options, FUNCTIONS, test, "Eliminates common subexpressions")
#define TO_SSA(test) PASS("sroa", "", FUNCTIONS, test, "Puts variables in SSA form, with phi nodes")

const Stage STAGES[] = {
    OWN("parse", FORM_PP, from_pp, stage_parse, "Builds the tree of PP"),
    OWN("check", FORM_PP, from_pp, stage_check, "Resolves names, and checks types"),

    OWN("lower", FORM_UPP, from_pp, stage_lower, "Translates PP to UPP"),
    OWN("read-upp", FORM_UPP, from_upp, stage_read_upp, "Parses and verifies UPP"),
    OWN("fold", FORM_UPP, folds, fold, "Applies the fold rules"),
    OWN("analyse", FORM_UPP, has_upp, analyse, "Finds the call graph, effects and hot code"),
    OWN("globals", FORM_UPP, optimises_upp, move_globals,
        "Makes a global a constant, or a local of the main block"),
    OWN("vectorise", FORM_UPP, speculates, vectorise,
        "Marks loops that can run eight iterations at once"),
    OWN("if-conversion", FORM_UPP, speculates, convert_ifs,
        "Marks unpredictable ifs to run with no branch"),
    OWN("loop-versioning", FORM_UPP, optimises_loops, version_loops,
        "Checks a loop's first and last indexes before it"),
    OWN("refold", FORM_UPP, refolds, refold, "Folds what those passes built"),
    OWN("carries", FORM_UPP, speculates, find_carries, "Finds the divisions that a loop waits for"),
    OWN("plan-inlining", FORM_UPP, optimises_upp, plan_inlining, "Chooses the calls to inline"),

    OWN("generate-ir", FORM_IR, has_upp, stage_generate_ir, "Translates UPP to LLVM IR"),
    OWN("read-ir", FORM_IR, from_ir, stage_read_ir, "Parses and verifies LLVM IR"),
    TO_SSA(at_g),
    TO_SSA(optimises),
    TAIL_CALLS(optimises),
    INLINE(optimises),
    DROP_UNUSED(optimises),
    PASS("ipsccp", "", MODULE, optimises, "Propagates constants across calls"),
    PASS("function-attrs", "", MODULE, optimises, "Finds what each function reads and writes"),
    SIMPLIFY_BLOCKS("", optimises),
    SHARE_VALUES("<memssa>", optimises),
    COMBINE(optimises),
    THREAD_JUMPS(optimises),
    USE_RANGES,
    SIMPLIFY_BLOCKS("", is_thorough),
    TAIL_CALLS(optimises),
    PASS("reassociate", "", FUNCTIONS, is_thorough, "Regroups sums and products"),
    HOIST("<no-allowspeculation>", is_thorough),
    PASS("loop-rotate", "", LOOPS_WITH_MEMORY, optimises, "Moves a loop's test to its end"),
    HOIST("", optimises),
    SIMPLIFY_BLOCKS("", is_thorough),
    COMBINE(is_thorough),
    PASS("loop-idiom", "", LOOPS, is_thorough, "Recognises loops that fill or copy"),
    PASS("indvars", "", LOOPS, is_thorough, "Simplifies induction variables"),
    PASS("loop-deletion", "", LOOPS, optimises, "Deletes loops that surely end and have no effect"),
    PASS("loop-unroll-full", "", LOOPS, is_thorough, "Unrolls short loops completely"),
    PASS("gvn", "", FUNCTIONS, optimises,
         "Global value numbering: removes repeated loads and sums"),
    PASS("sccp", "", FUNCTIONS, is_thorough, "Propagates constants through branches"),
    PASS("constraint-elimination", "", FUNCTIONS, is_thorough, "Proves tests from earlier ones",
         QUADRATIC),
    COMBINE(optimises),
    THREAD_JUMPS(is_thorough),
    USE_RANGES,
    PASS("dse", "", FUNCTIONS, is_thorough, "Deletes dead stores"),
    HOIST("", is_thorough),
    PASS("instsimplify", "", FUNCTIONS, is_thorough, "Replaces instructions by known values"),
    PASS("div-rem-pairs", "", FUNCTIONS, is_thorough,
         "Lets a quotient and a remainder share a division"),
    PASS("adce", "", FUNCTIONS, is_thorough, "Deletes dead code"),
    TAIL_CALLS(is_thorough),
    SIMPLIFY_BLOCKS("<hoist-common-insts>", is_thorough),
    SIMPLIFY_BLOCKS("", is_quick),
    DROP_UNUSED(optimises),
    OWN("base-cases", FORM_IR, optimises, release_base_cases,
        "Lets base cases be inlined, now that equal calls are merged"),
    INLINE(has_base_cases),
    DROP_UNUSED(has_base_cases),
    SHARE_VALUES("", has_base_cases),
    COMBINE(has_base_cases),
    SIMPLIFY_BLOCKS("", has_base_cases),
    TAIL_CALLS(has_base_cases),

    OWN("runtime", FORM_CODE, NULL, stage_add_runtime,
        "Adds what the program needs of the runtime"),
    BACK_END("finalize-isel", "stop-after", "finalize-isel",
             "Selects instructions, still in SSA form"),
    BACK_END("register-coalescer", "stop-before", "greedy",
             "Turns phi nodes into moves, and merges what moves join"),
    BACK_END("greedy", "stop-before", "virtregrewriter",
             "Allocates registers, splitting and spilling where it must"),
    OWN("generate-code", FORM_CODE, NULL, stage_generate_code,
        "Has LLVM finish the code, and fits it to the platform"),
    {0},
};
_Static_assert(G_N_ELEMENTS(STAGES) <= MOST_STAGES, "raise MOST_STAGES");
