; What the kernels and the search take from a C library, which a browser lacks.

declare double @llvm.sqrt.f64(double)
declare double @milliseconds()

define double @sqrt(double %x) alwaysinline nounwind {
  %root = call double @llvm.sqrt.f64(double %x)
  ret double %root
}

define i64 @clock(i64 %unused) nounwind {
  %now = call double @milliseconds()
  %nanoseconds = fmul double %now, 1.0e6
  %whole = fptosi double %nanoseconds to i64
  ret i64 %whole
}

; The kernels free memory in the opposite order to that in which they took it, or all of a call's at once.
@heap = internal global i64 $heap

define ptr @malloc(i64 %bytes) nounwind {
  %start = load i64, ptr @heap
  %end = add i64 %start, %bytes
  store i64 %end, ptr @heap
  %address = inttoptr i64 %start to ptr
  ret ptr %address
}

define void @free(ptr %address) nounwind {
  %start = ptrtoint ptr %address to i64
  %top = load i64, ptr @heap
  %is_lower = icmp ult i64 %start, %top
  %lower = select i1 %is_lower, i64 %start, i64 %top
  store i64 %lower, ptr @heap
  ret void
}

; LLVM calls this for a product of 128 bits. It is put together from products of 32-bit halves.
define i128 @__multi3(i128 %a, i128 %b) nounwind {
  %a0 = trunc i128 %a to i64
  %b0 = trunc i128 %b to i64
  %a_top = lshr i128 %a, 64
  %b_top = lshr i128 %b, 64
  %a1 = trunc i128 %a_top to i64
  %b1 = trunc i128 %b_top to i64
  %al = and i64 %a0, u0xFFFFFFFF
  %bl = and i64 %b0, u0xFFFFFFFF
  %ah = lshr i64 %a0, 32
  %bh = lshr i64 %b0, 32
  %ll = mul i64 %al, %bl
  %hl = mul i64 %ah, %bl
  %lh = mul i64 %al, %bh
  %hh = mul i64 %ah, %bh
  %ll_carry = lshr i64 %ll, 32
  %first = add i64 %hl, %ll_carry
  %first_low = and i64 %first, u0xFFFFFFFF
  %second = add i64 %lh, %first_low
  %first_carry = lshr i64 %first, 32
  %second_carry = lshr i64 %second, 32
  %carries = add i64 %first_carry, %second_carry
  %upper = add i64 %hh, %carries
  %a1b0 = mul i64 %a1, %b0
  %a0b1 = mul i64 %a0, %b1
  %across = add i64 %a1b0, %a0b1
  %high = add i64 %upper, %across
  %low = mul i64 %a0, %b0
  %wide_high = zext i64 %high to i128
  %wide_low = zext i64 %low to i128
  %shifted = shl i128 %wide_high, 64
  %product = or i128 %shifted, %wide_low
  ret i128 %product
}
