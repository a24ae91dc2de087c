; The runtime as LLVM sees it; runtime/runtime.h has the contracts. Each module starts from these
; declarations, and keeps the ones that it uses.

@ppc_nil_header = external hidden constant { i32, i32 }

; The collector reads the program's memory, but changes none that the program can still reach.
declare hidden noalias nonnull ptr @ppc_alloc(i32, i32, ptr, i32) nounwind nosync nocallback memory(read, inaccessiblemem: readwrite)
declare hidden void @ppc_copy_text(ptr captures(none), ptr readonly) nounwind nosync nocallback willreturn memory(argmem: readwrite)

declare hidden void @ppc_write_integer(i32) #0
declare hidden void @ppc_writeln_integer(i32) #0
declare hidden void @ppc_write_char(i32) #0
declare hidden void @ppc_write_text(ptr, i32) #0
declare hidden i32 @ppc_read_integer(ptr, i32) #0
declare hidden i32 @ppc_read_char() #0
declare hidden void @ppc_set_collecting(i32) #0
declare hidden void @ppc_note_calls(ptr, ptr, ptr, ptr) #0

declare hidden void @ppc_fail_index(ptr, i32, ptr, i32) cold noreturn #0
declare hidden void @ppc_fail_division(i32, ptr, i32) cold noreturn #0

declare hidden zeroext i1 @ppc_has_avx2() nounwind nosync willreturn speculatable memory(none)

declare hidden void @ppc_enter(ptr) nounwind
declare hidden void @ppc_leave(ptr) nounwind
declare hidden void @ppc_yield() nounwind
declare hidden void @ppc_retain(ptr) nounwind
declare hidden ptr @ppc_accept(ptr) nounwind

; Input and output touch none of the program's variables, which can stay in registers meanwhile.
attributes #0 = { nounwind nosync nocallback memory(argmem: read, inaccessiblemem: readwrite) }
