; ModuleID = 'ppc'
source_filename = "test/run/stack-overflow.p"
target datalayout = "e-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"
target triple = "mipsel-unknown-elf"

@text = private unnamed_addr constant [8 x i8] c"before\0A\00", align 4

; Function Attrs: nocallback nosync nounwind memory(argmem: read, inaccessiblemem: readwrite)
declare hidden void @ppc_writeln_integer(i32) #0

; Function Attrs: nocallback nosync nounwind memory(argmem: read, inaccessiblemem: readwrite)
declare hidden void @ppc_write_text(ptr, i32) #0

; Function Attrs: nounwind
define void @pp.sink(i32 %n) #1 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4
  %n1 = load i32, ptr %n.addr, align 4
  %differs = icmp ne i32 %n1, -1
  br i1 %differs, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %n2 = load i32, ptr %n.addr, align 4
  %sum = add i32 %n2, 1
  call void @pp.sink(i32 %sum)
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  %n3 = load i32, ptr %n.addr, align 4
  call void @ppc_writeln_integer(i32 %n3)
  ret void
}

; Function Attrs: nounwind
define void @main() #1 {
entry:
  call void @ppc_write_text(ptr @text, i32 7)
  call void @pp.sink(i32 0)
  ret void
}

attributes #0 = { nocallback nosync nounwind memory(argmem: read, inaccessiblemem: readwrite) }
attributes #1 = { nounwind "no-builtins" "no-jump-tables"="true" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 2, !"Dwarf Version", i32 4}
