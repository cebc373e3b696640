// The element types on the device, and the wider types that arithmetic on them is done in.
#pragma once

#include "base/view.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <lamina/enums.h>
#include <type_traits>

template <class R> struct alignas(2 * sizeof(R)) Complex {
    R re, im;
};

template <class R> __device__ Complex<R> operator+(Complex<R> a, Complex<R> b)
{
    return {a.re + b.re, a.im + b.im};
}

template <class R> __device__ Complex<R> operator*(Complex<R> a, Complex<R> b)
{
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <class R> __device__ Complex<R> operator-(Complex<R> a, Complex<R> b)
{
    return {a.re - b.re, a.im - b.im};
}

// Scaled by the divisor's larger part, so that its square cannot overflow.
template <class R> __device__ Complex<R> operator/(Complex<R> a, Complex<R> b)
{
    const R scale = fabs(b.re) > fabs(b.im) ? b.re : b.im;
    const Complex<R> unit{b.re / scale, -b.im / scale};
    const R divisor = b.re * unit.re - b.im * unit.im;
    a = a * unit;
    return {a.re / divisor, a.im / divisor};
}

template <class R> __device__ R multiply_add(R a, R b, R c)
{
    return a * b + c;
}

// In this order each part takes two fused steps.
template <class R> __device__ Complex<R> multiply_add(Complex<R> a, Complex<R> b, Complex<R> c)
{
    return {c.re + a.re * b.re - a.im * b.im, c.im + a.re * b.im + a.im * b.re};
}

template <class T> constexpr bool is_complex = false;
template <class R> constexpr bool is_complex<Complex<R>> = true;

template <class R> __device__ R conjugate_if(bool, R value)
{
    return value;
}

template <class R> __device__ Complex<R> conjugate_if(bool wanted, Complex<R> value)
{
    return {value.re, wanted ? -value.im : value.im};
}

template <class R> __device__ bool is_zero(R value)
{
    return value == 0;
}

template <class R> __device__ bool is_zero(Complex<R> value)
{
    return value.re == 0 && value.im == 0;
}

using Widest = Complex<double>;

template <class T> struct Element {
    using Compute = T;
    static __device__ Compute number(double re, double) { return static_cast<T>(re); }
    static __device__ Compute upcast(T value) { return value; }
    static __device__ T downcast(Compute value) { return value; }
    static __device__ Widest widest(T value) { return {static_cast<double>(value), 0}; }
};

template <class R> struct Element<Complex<R>> {
    using Compute = Complex<R>;
    static __device__ Compute number(double re, double im) { return {R(re), R(im)}; }
    static __device__ Compute upcast(Compute value) { return value; }
    static __device__ Compute downcast(Compute value) { return value; }
    static __device__ Widest widest(Compute value) { return {double(value.re), double(value.im)}; }
};

template <class T> struct HalfElement {
    using Compute = float;
    static __device__ Compute number(double re, double) { return static_cast<float>(re); }
    static __device__ Compute upcast(T value) { return static_cast<float>(value); }
    static __device__ T downcast(Compute value) { return static_cast<T>(value); }
    static __device__ Widest widest(T value) { return {upcast(value), 0}; }
};

template <> struct Element<__half> : HalfElement<__half> {
};
template <> struct Element<__nv_bfloat16> : HalfElement<__nv_bfloat16> {
};

template <class T> using Compute = typename Element<T>::Compute;

// For long sums whose order cannot be chosen, which would drift in single precision.
template <class T> using Accumulator = std::conditional_t<is_complex<T>, Widest, double>;

template <class To, class From> __device__ To converted(From value)
{
    const Widest widest = Element<From>::widest(value);
    return Element<To>::number(widest.re, widest.im);
}

template <class T> __device__ Compute<T> upcast(T value)
{
    return Element<T>::upcast(value);
}

template <class T> __device__ void assign(T &target, Compute<T> value)
{
    target = Element<T>::downcast(value);
}

template <class T> __device__ Compute<T> value_of(const lam_scalar &factor)
{
    if (factor.on_device)
        return *static_cast<const Compute<T> *>(factor.on_device);
    return Element<T>::number(factor.re, factor.im);
}

template <class T> __device__ Compute<T> not_a_number()
{
    return Element<T>::number(nan(""), 0);
}

// A complex product with 1 would turn an infinity into NaN.
template <class W> __device__ W scaled(W factor, W value)
{
    if constexpr (is_complex<W>)
        if (factor.re == 1 && factor.im == 0)
            return value;
    return factor * value;
}

// An alpha of zero, which only the device may know of, switches its term off.
template <class W> __device__ W term(W alpha, W value)
{
    return is_zero(alpha) ? W{} : alpha * value;
}

// Writing the output back would change the bits of its NaN.
template <class W> __device__ bool changes_nothing(W alpha, W beta)
{
    return is_zero(alpha) && is_zero(beta - Element<W>::number(1, 0));
}

// target = sum + beta * target, where a beta of zero does not read the target.
template <class T> __device__ void update(T &target, Compute<T> sum, Compute<T> beta)
{
    assign(target, is_zero(beta) ? sum : sum + beta * upcast(target));
}

template <class R> using Bits = std::conditional_t<sizeof(R) == 4, unsigned, unsigned long long>;

template <class To, class From> __device__ To bit_cast(From from)
{
    To to;
    memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

template <class T>
using Word = std::conditional_t<
    sizeof(T) == 2, unsigned short,
    std::conditional_t<sizeof(T) == 4, int, std::conditional_t<sizeof(T) == 8, int2, int4>>>;

// For what is not needed again, and so should not push anything else out of the caches.
template <class T> __device__ T load_once(const T *from)
{
    return bit_cast<T>(__ldcs(reinterpret_cast<const Word<T> *>(from)));
}

// From global memory, or zero.
template <class T> __device__ T load_if(bool wanted, const T *from)
{
    __builtin_assume(__isGlobal(from));
    return wanted ? *from : T{};
}

// Left to itself, the compiler keeps each such product in two registers, and spills.
template <class T> __device__ T *advanced(T *from, int count, int stride)
{
    T *to;
    asm volatile("mad.wide.s32 %0, %1, %2, %3;"
                 : "=l"(to)
                 : "r"(stride), "r"(count * int{sizeof(T)}), "l"(from));
    return to;
}

__device__ inline void prefetch_to_l1(const void *address)
{
    asm volatile("prefetch.global.L1 [%0];" ::"l"(address));
}

// With PDL, the kernel before this one may be running until this returns.
__device__ inline void pdl_wait()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Lets the next kernel start. Its blocks take whatever room is free, which spreads them unevenly if
// this one nearly fills the device.
__device__ inline void pdl_launch_dependents()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

template <class T> __device__ T *dynamic_shared()
{
    extern __shared__ Widest shared_memory[];
    return reinterpret_cast<T *>(shared_memory);
}

// Calls `body` with a value of the type that `type` names.
template <class Body> __device__ void with_type(int32_t type, Body body)
{
    switch (type) {
    case LAM_R_32F: return body(float{});
    case LAM_R_64F: return body(double{});
    case LAM_R_16F: return body(__half{});
    case LAM_R_16BF: return body(__nv_bfloat16{});
    case LAM_C_32F: return body(Complex<float>{});
    case LAM_C_64F: return body(Complex<double>{});
    case LAM_R_8I: return body(int8_t{});
    case LAM_C_8I: return body(Complex<int8_t>{});
    case LAM_R_32I: return body(int32_t{});
    }
}

// Limits a kernel's registers, but asks for no more blocks than the architecture runs at once.
#if __CUDA_ARCH__ == 750
constexpr int MOST_BLOCKS_AT_ONCE = 4;
#elif __CUDA_ARCH__ <= 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int MOST_BLOCKS_AT_ONCE = 8;
#else
constexpr int MOST_BLOCKS_AT_ONCE = 6;
#endif
#define LAM_BLOCKS_AT_ONCE(count)                                                                  \
    __launch_bounds__(LAM_BLOCK_THREADS,                                                           \
                      (count) < MOST_BLOCKS_AT_ONCE ? (count) : MOST_BLOCKS_AT_ONCE)

// Lets a kernel pass on the address of its arguments without copying them.
#if __CUDA_ARCH__ >= 700
#define GRID_CONSTANT __grid_constant__
#else
#define GRID_CONSTANT
#endif

// The driver takes a twentieth longer to launch a kernel whose arguments end 40 bytes into a line.
template <class Arguments> struct alignas(16) alignas(Arguments) Padded {
    Arguments arguments;
};

// The launch bounds may depend on KernelElement.
#define KERNEL_FOR(suffix, T, name, Arguments, launch, ...)                                        \
    namespace of_##name##suffix                                                                    \
    {                                                                                              \
        using KernelElement = T;                                                                   \
        extern "C" __global__ void __VA_ARGS__ lam_kernel_##name##suffix(                          \
            const GRID_CONSTANT Padded<Arguments> a)                                               \
        {                                                                                          \
            if ((launch) == LAM_SERIAL)                                                            \
                pdl_wait();                                                                        \
            name<KernelElement>(a.arguments);                                                      \
        }                                                                                          \
    }

// For elements of at most 4 bytes, of 8, and of 16.
#define LAM_BLOCKS_BY_SIZE(narrow, middle, wide)                                                   \
    LAM_BLOCKS_AT_ONCE(sizeof(KernelElement) <= 4   ? (narrow)                                     \
                       : sizeof(KernelElement) == 8 ? (middle)                                     \
                                                    : (wide))

// The types of a kernel, for LAM_KERNEL.
#define UNTYPED(...) KERNEL_FOR(, void, __VA_ARGS__)
#define IN_SC(...)                                                                                 \
    KERNEL_FOR(_LAM_R_32F, float, __VA_ARGS__)                                                     \
    KERNEL_FOR(_LAM_C_32F, Complex<float>, __VA_ARGS__)
#define IN_HB(...)                                                                                 \
    KERNEL_FOR(_LAM_R_16F, __half, __VA_ARGS__)                                                    \
    KERNEL_FOR(_LAM_R_16BF, __nv_bfloat16, __VA_ARGS__)
#define IN_SDCZ(...)                                                                               \
    IN_SC(__VA_ARGS__) KERNEL_FOR(_LAM_R_64F, double, __VA_ARGS__)                                 \
    KERNEL_FOR(_LAM_C_64F, Complex<double>, __VA_ARGS__)
#define IN_SHB(...)                                                                                \
    KERNEL_FOR(_LAM_R_32F, float, __VA_ARGS__)                                                     \
    IN_HB(__VA_ARGS__)
#define IN_SD(...)                                                                                 \
    KERNEL_FOR(_LAM_R_32F, float, __VA_ARGS__)                                                     \
    KERNEL_FOR(_LAM_R_64F, double, __VA_ARGS__)
#define IN_DHB(...)                                                                                \
    KERNEL_FOR(_LAM_R_64F, double, __VA_ARGS__)                                                    \
    IN_HB(__VA_ARGS__)
#define IN_SDHB(...) IN_SD(__VA_ARGS__) IN_HB(__VA_ARGS__)
#define IN_SDCZHB(...) IN_SDCZ(__VA_ARGS__) IN_HB(__VA_ARGS__)

__device__ inline Widest load_number(int32_t type, const void *from)
{
    Widest value{};
    with_type(type, [&](auto zero) {
        using T = decltype(zero);
        value = Element<T>::widest(*static_cast<const T *>(from));
    });
    return value;
}

__device__ inline Widest load_element(const lam_view &view, int64_t row, int64_t col = 0,
                                      int64_t item = 0)
{
    return load_number(view.type, lam_element(&view, item, row, col));
}

__device__ inline Widest load_scalar(int32_t type, const lam_scalar &scalar)
{
    return scalar.on_device ? load_number(type, scalar.on_device) : Widest{scalar.re, scalar.im};
}

__device__ inline void store_number(int32_t type, void *to, Widest value)
{
    with_type(type, [&](auto zero) {
        using T = decltype(zero);
        *static_cast<T *>(to) = Element<T>::downcast(Element<T>::number(value.re, value.im));
    });
}

template <class T> __device__ T &at(const lam_strided &matrix, int64_t row, int64_t col)
{
    return static_cast<T *>(matrix.data)[row * matrix.row_stride + col * matrix.col_stride];
}

// Over an array in registers, which must be unrolled before anything else looks at it.
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)

#define FOR_EACH_INDEX_UNROLLED(index, count)                                                      \
    for (int64_t index = int64_t{blockIdx.x} * LAM_BLOCK_THREADS + threadIdx.x; index < (count);   \
         index += int64_t{gridDim.x} * LAM_BLOCK_THREADS)

// Unrolling would cost a 64-bit division before the first element, and most threads have only one.
#define FOR_EACH_INDEX(index, count) _Pragma("unroll 1") FOR_EACH_INDEX_UNROLLED (index, count)
