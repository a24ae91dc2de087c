// The table of stages. A stage runs only where its test holds, and sees what the one before it
// left.
//
// -O3 runs LLVM's own pipeline. Below it, PP's lack of floating point, records and exceptions
// allows a much shorter list of LLVM's passes, none of which changes how a routine is called.
#include "irgen/pipeline/stages.h"

#include "irgen/fold/fold.h"
#include "irgen/llvm/vectorise/vectorise.h"
#include "irgen/optimise/optimise.h"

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
TEST(at_3, c->settings.level == LEVEL_3)
TEST(at_1_or_2, optimises(c) && !at_3(c))
TEST(at_2, c->settings.level == LEVEL_2)
TEST(may_have_avx2, speculates(c) && c->settings.target->processor->may_have_avx2)
// x86 and Arm hide most of what these passes save, by running several instructions at once.
TEST(is_thorough, at_2(c) && !c->settings.target->processor->speculates)
TEST(versions_loops, c->upp && (at_3(c) || is_thorough(c)))
TEST(is_quick, at_1_or_2(c) && !is_thorough(c))
// A debugger's user expects one routine of each name.
TEST(clones, optimises_loops(c) && c->settings.debug != IR_DEBUG_FULL)
TEST(has_regions, optimises_loops(c) && c->facts->arrays)
TEST(has_cold_routine, optimises_upp(c) && c->facts->has_cold_routine)
TEST(needs_own_returns, optimises(c) && c->settings.target->processor->needs_own_returns)
TEST(has_wide_words, speculates(c) && c->settings.target->machine.address_size == 8)

static bool fold(Compilation *compilation) {
  UppProgram *program = compilation->upp;
  const Settings *settings = &compilation->settings;
  Folder folder = {compilation->arena, settings->rules ? settings->rules : rules_built_in(),
                   program->machine, settings->has_checks && !program->is_course_dialect,
                   settings->keeps_rewrites ? compilation->rewrites : NULL};
  fold_program(&folder, program);
  return true;
}

static bool analyse(Compilation *compilation) {
  compilation_facts(compilation);
  if (optimises(compilation) && compilation->settings.level < LEVEL_3)
    facts_limit_effort(compilation->facts);
  return true;
}

static bool clone_helpers(Compilation *compilation) {
  if (!optimise_clone_helpers(compilation->arena, compilation->upp, compilation->facts))
    return true;
  bool keeps_remarks = compilation->facts->remarks;
  g_clear_pointer(&compilation->facts, facts_free);
  analyse(compilation);
  if (keeps_remarks)
    facts_keep_remarks(compilation->facts);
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

static bool find_remainders(Compilation *compilation) {
  optimise_remainders(compilation->arena, compilation->upp);
  return true;
}

static bool find_regions(Compilation *compilation) {
  compilation->facts->arrays = arrays_find(compilation->arena, compilation->facts);
  return true;
}

static bool find_lengths(Compilation *compilation) {
  arrays_find_lengths(compilation->facts->arrays);
  return true;
}

static bool plan_inlining(Compilation *compilation) {
  enum { ROOM_PER_LEVEL = 260 }; // in nodes, for a recursive routine and its copies
  int room = ROOM_PER_LEVEL * (int)(compilation->settings.level - LEVEL_1);
  compilation->inlining = inlining_plan(compilation->arena, compilation->facts, room);
  return true;
}

static bool leave_cold_routines(Compilation *compilation) {
  ir_leave_cold_routines(compilation->module);
  return true;
}

static bool speed_up_divisions(Compilation *compilation) {
  ir_speed_up_divisions(compilation->arena, compilation->module);
  return true;
}

static bool copy_returns(Compilation *compilation) {
  ir_return_after_tail_calls(compilation->module);
  return true;
}

#define OWN(stage, form, test, function, text) {stage, form, test, text, .run = (function)}
#define PASS(stage, options, over, test, text)                                                     \
  {stage, FORM_IR, test, text, .pass = stage options, .scope = OVER_##over}
#define BACK_END(stage, stop, llvm_pass, text)                                                     \
  {stage, FORM_CODE, NULL, text, .machine_stop = (stop), .machine_pass = (llvm_pass)}

// The passes that stand in the table more than once.
#define SIMPLIFY_BLOCKS(options, test)                                                             \
  PASS("simplifycfg", options, FUNCTIONS, test,                                                    \
       "Merges blocks, and turns short branches into selects")
#define COMBINE(test)                                                                              \
  PASS("instcombine", "<max-iterations=1;no-verify-fixpoint>", FUNCTIONS, test,                    \
       "LLVM's folder: rewrites instructions into simpler ones")
#define TAIL_CALLS(test)                                                                           \
  PASS("tailcallelim", "", FUNCTIONS, test, "Turns tail recursion into loops")
#define THREAD_JUMPS(test)                                                                         \
  PASS("jump-threading", "", FUNCTIONS, test, "Skips a test whose outcome the path decides")
#define PROVE_TESTS(test)                                                                          \
  PASS("constraint-elimination", "", FUNCTIONS, test, "Proves tests from earlier ones")
#define USE_RANGES                                                                                 \
  PASS("correlated-propagation", "", FUNCTIONS, is_thorough,                                       \
       "Uses what tests show of a value's range")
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
    OWN("clone-helpers", FORM_UPP, clones, clone_helpers,
        "Copies a function that returns an array for each of its calls"),
    OWN("globals", FORM_UPP, optimises_upp, move_globals,
        "Makes a global a constant, or a local of the main block"),
    OWN("remainders", FORM_UPP, optimises_upp, find_remainders,
        "Rewrites a - a / b * b as a mod b"),
    OWN("regions", FORM_UPP, optimises_loops, find_regions,
        "Finds the arrays that are never the same"),
    OWN("vectorise", FORM_UPP, may_have_avx2, vectorise,
        "Marks loops that can run eight iterations at once"),
    OWN("if-conversion", FORM_UPP, speculates, convert_ifs,
        "Marks unpredictable ifs to run with no branch"),
    OWN("loop-versioning", FORM_UPP, versions_loops, version_loops,
        "Checks a loop's first and last indexes before it"),
    OWN("lengths", FORM_UPP, has_regions, find_lengths,
        "Finds the lengths that never change, and tables of constants"),
    OWN("plan-inlining", FORM_UPP, optimises_upp, plan_inlining, "Chooses the calls to inline"),

    OWN("generate-ir", FORM_IR, has_upp, stage_generate_ir, "Translates UPP to LLVM IR"),
    OWN("read-ir", FORM_IR, from_ir, stage_read_ir, "Parses and verifies LLVM IR"),
    TO_SSA(at_g),
    TO_SSA(optimises),
    TAIL_CALLS(optimises),
    INLINE(optimises),
    DROP_UNUSED(optimises),
    OWN("cold-routines", FORM_IR, has_cold_routine, leave_cold_routines,
        "Stops optimising the least hot routines of a very long program"),
    {"O3", FORM_IR, at_3, "LLVM's own pipeline, as clang has it", .pass = "default<O3>"},
    PASS("ipsccp", "", MODULE, at_1_or_2, "Propagates constants across calls"),
    PASS("function-attrs", "", MODULE, at_1_or_2, "Finds what each function reads and writes"),
    SIMPLIFY_BLOCKS("", at_1_or_2),
    SHARE_VALUES("<memssa>", at_1_or_2),
    COMBINE(at_1_or_2),
    PROVE_TESTS(at_2),
    THREAD_JUMPS(at_1_or_2),
    USE_RANGES,
    SIMPLIFY_BLOCKS("", is_thorough),
    TAIL_CALLS(at_1_or_2),
    PASS("reassociate", "", FUNCTIONS, is_thorough, "Regroups sums and products"),
    HOIST("<no-allowspeculation>", is_thorough),
    PASS("loop-rotate", "", LOOPS_WITH_MEMORY, at_1_or_2, "Moves a loop's test to its end"),
    HOIST("", at_1_or_2),
    SIMPLIFY_BLOCKS("", is_thorough),
    COMBINE(is_thorough),
    PASS("loop-idiom", "", LOOPS, is_thorough, "Recognises loops that fill or copy"),
    PASS("indvars", "", LOOPS, at_2, "Simplifies induction variables"),
    PASS("loop-deletion", "", LOOPS, at_1_or_2, "Deletes loops that surely end and have no effect"),
    PASS("loop-unroll-full", "", LOOPS, at_2, "Unrolls short loops completely"),
    PASS("gvn", "", FUNCTIONS, at_1_or_2,
         "Global value numbering: removes repeated loads and sums"),
    PASS("sccp", "", FUNCTIONS, is_thorough, "Propagates constants through branches"),
    PROVE_TESTS(is_thorough),
    COMBINE(at_1_or_2),
    THREAD_JUMPS(is_thorough),
    USE_RANGES,
    PASS("dse", "", FUNCTIONS, is_thorough, "Deletes dead stores"),
    HOIST("", at_2),
    PASS("instsimplify", "", FUNCTIONS, is_thorough, "Replaces instructions by known values"),
    PASS("div-rem-pairs", "", FUNCTIONS, is_thorough,
         "Lets a quotient and a remainder share a division"),
    PASS("adce", "", FUNCTIONS, is_thorough, "Deletes dead code"),
    TAIL_CALLS(is_thorough),
    SIMPLIFY_BLOCKS("<hoist-common-insts>", is_thorough),
    SIMPLIFY_BLOCKS("", is_quick),
    PASS("loop-simplify", "", FUNCTIONS, has_wide_words, "Gives each loop a block before it"),
    DROP_UNUSED(optimises),
    OWN("divisions", FORM_IR, has_wide_words, speed_up_divisions,
        "Divides in loops with no sign, or by a reciprocal"),
    OWN("tail-calls", FORM_IR, needs_own_returns, copy_returns,
        "Lets a tail call to another routine be a jump"),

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
