# The pseudo-instructions. Each form is followed by what it stands for, and the first that fits is
# taken. It has as many instructions as in MARS, so that addresses are the same there.
#
# d, s and t are registers, and d+1 is the one after d. v is a register, or a number that goes
# through $at. `load32` always takes two instructions, and `complement` is 32 minus the shift.
# forms.c itself knows `la`, `load32`, and the addresses of loads and stores.

.form li d, int16;              addiu d, $zero, int16
.form li d, uint16;             ori d, $zero, uint16
.form li d, int32;              load32 d, int32
.form move d, s;                addu d, $zero, s
.form neg d, s;                 sub d, $zero, s
.form negu d, s;                subu d, $zero, s
.form not d, s;                 nor d, s, $zero
.form abs d, s;                 sra $at, s, 31; xor d, $at, s; subu d, d, $at

.form add d, s, int16;          addi d, s, int16
.form addi d, s, int32;         add d, s, int32
.form addu d, s, int32;         load32 $at, int32; addu d, s, $at
.form addiu d, s, int32;        addu d, s, int32
.form subu d, s, int32;         load32 $at, int32; subu d, s, $at
.form and d, s, uint16;         andi d, s, uint16
.form or d, s, uint16;          ori d, s, uint16
.form xor d, s, uint16;         xori d, s, uint16
.form andi d, s, int32;         load32 $at, int32; and d, s, $at
.form ori d, s, int32;          load32 $at, int32; or d, s, $at
.form xori d, s, int32;         load32 $at, int32; xor d, s, $at

.form sll d, s, t;              sllv d, s, t
.form srl d, s, t;              srlv d, s, t
.form sra d, s, t;              srav d, s, t
.form sllv d, s, shift;         sll d, s, shift
.form srlv d, s, shift;         srl d, s, shift
.form srav d, s, shift;         sra d, s, shift
.form rol d, s, t;              subu $at, $zero, t; srlv $at, s, $at; sllv d, s, t; or d, d, $at
.form ror d, s, t;              subu $at, $zero, t; sllv $at, s, $at; srlv d, s, t; or d, d, $at
.form rol d, s, shift;          srl $at, s, complement; sll d, s, shift; or d, d, $at
.form ror d, s, shift;          sll $at, s, complement; srl d, s, shift; or d, d, $at

# The machine itself stops at a divisor of 0, so nothing stands where MARS tests for one.
.form div d, s, t;              nop; nop; div s, t; mflo d
.form divu d, s, t;             nop; nop; divu s, t; mflo d
.form rem d, s, t;              nop; nop; div s, t; mfhi d
.form remu d, s, t;             nop; nop; divu s, t; mfhi d
.form div d, s, v;              div s, v; mflo d
.form divu d, s, v;             divu s, v; mflo d
.form rem d, s, v;              div s, v; mfhi d
.form remu d, s, v;             divu s, v; mfhi d
.form mulu d, s, v;             multu s, v; mflo d
.form mulo d, s, v;             mult s, v; mfhi $at; mflo d; sra d, d, 31; tne $at, d; nop; mflo d
.form mulou d, s, v;            multu s, v; mfhi $at; tne $at, $zero; nop; mflo d

.form slt d, s, int16;          slti d, s, int16
.form sltu d, s, int16;         sltiu d, s, int16
.form slti d, s, int32;         slt d, s, int32
.form sltiu d, s, int32;        sltu d, s, int32
.form sgt d, s, v;              slt d, v, s
.form sgtu d, s, v;             sltu d, v, s
.form sge d, s, v;              slt d, s, v; li $at, 1; subu d, $at, d
.form sgeu d, s, v;             sltu d, s, v; li $at, 1; subu d, $at, d
.form sle d, s, v;              slt d, v, s; li $at, 1; subu d, $at, d
.form sleu d, s, v;             sltu d, v, s; li $at, 1; subu d, $at, d
.form seq d, s, v;              subu d, s, v; li $at, 1; sltu d, d, $at
.form sne d, s, v;              subu d, s, v; sltu d, $zero, d

.form b label;                  bgez $zero, label
.form bal label;                bgezal $zero, label
.form beqz s, label;            beq s, $zero, label
.form bnez s, label;            bne s, $zero, label
.form blt s, int16, label;      slti $at, s, int16; bnez $at, label
.form bge s, int16, label;      slti $at, s, int16; beqz $at, label
.form bltu s, int16, label;     sltiu $at, s, int16; bnez $at, label
.form bgeu s, int16, label;     sltiu $at, s, int16; beqz $at, label
.form blt s, v, label;          slt $at, s, v; bnez $at, label
.form bge s, v, label;          slt $at, s, v; beqz $at, label
.form bgt s, v, label;          slt $at, v, s; bnez $at, label
.form ble s, v, label;          slt $at, v, s; beqz $at, label
.form bltu s, v, label;         sltu $at, s, v; bnez $at, label
.form bgeu s, v, label;         sltu $at, s, v; beqz $at, label
.form bgtu s, v, label;         sltu $at, v, s; bnez $at, label
.form bleu s, v, label;         sltu $at, v, s; beqz $at, label
.form j s;                      jr s
.form jal s;                    jalr $ra, s
.form jalr s;                   jalr $ra, s
.form break int32;              break

# There is one thread, so a conditional store always succeeds.
.form ll d, address;            lw d, address
.form sc d, address;            sw d, address; li d, 1
.form ld d, address;            lw d, address; lw d+1, address+4
.form sd d, address;            sw d, address; sw d+1, address+4
.form ulw d, address;           lwl d, address+3; lwr d, address
.form usw d, address;           swl d, address+3; swr d, address
.form ulh d, address;           lb d, address+1; lbu $at, address; sll d, d, 8; or d, d, $at
.form ulhu d, address;          lbu d, address+1; lbu $at, address; sll d, d, 8; or d, d, $at
.form ush d, address;           sb d, address; ror d, d, 8; sb d, address+1; rol d, d, 8
