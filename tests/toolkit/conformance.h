// What the generated conformance test checks of each vendor function.
#pragma once

#include "cuda/runtime/vendor_types.h"

#include <cstdio>
#include <cstring>
#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>
#include <cuda.h>
#define DISABLE_CUSPARSE_DEPRECATED
#define DISABLE_CUSOLVER_DEPRECATED
#include <cusolverDn.h>
#include <cusparse.h>
#include <dlfcn.h>
#include <lamina/enums.h>
#include <lamina/raw.h>
#include <type_traits>

static_assert(sizeof(lam_pool_properties) == sizeof(CUmemPoolProps));
static_assert(offsetof(lam_pool_properties, location_type) ==
              offsetof(CUmemPoolProps, location.type));
static_assert(offsetof(lam_pool_properties, device) == offsetof(CUmemPoolProps, location.id));
static_assert(sizeof(lam_launch_attribute) == sizeof(CUlaunchAttribute));
static_assert(offsetof(lam_launch_attribute, value) == offsetof(CUlaunchAttribute, value));
static_assert(sizeof(lam_launch_config) == sizeof(CUlaunchConfig));
static_assert(offsetof(lam_launch_config, shared_bytes) ==
              offsetof(CUlaunchConfig, sharedMemBytes));
static_assert(offsetof(lam_launch_config, attribute_count) == offsetof(CUlaunchConfig, numAttrs));
static_assert(sizeof(lam_tensor_map) == sizeof(CUtensorMap));
static_assert(sizeof(lam_lt_choice) == sizeof(cublasLtMatmulHeuristicResult_t));
static_assert(offsetof(cublasLtMatmulHeuristicResult_t, algo) == 0);
static_assert(offsetof(lam_lt_choice, workspace_bytes) ==
              offsetof(cublasLtMatmulHeuristicResult_t, workspaceSize));

// The plain type that is passed exactly as the vendor's is, worked out apart from the spec.
template <class T> struct Plain {
    using type =
        std::conditional_t<std::is_enum_v<T>, int, std::conditional_t<std::is_class_v<T>, void, T>>;
};
template <class T> using plain = typename Plain<T>::type;
template <> struct Plain<cuComplex> {
    using type = lam_cfloat;
};
template <> struct Plain<cuDoubleComplex> {
    using type = lam_cdouble;
};
template <> struct Plain<__half> {
    using type = lam_half;
};
template <> struct Plain<__nv_bfloat16> {
    using type = lam_bfloat16;
};
template <class T> struct Plain<const T> {
    using type = const plain<T>;
};
template <class T> struct Plain<T *> {
    using type = plain<T> *;
};
template <class R, class... A> struct Plain<R (*)(A...)> {
    using type = void *;
};
template <class R, class... A> struct Plain<R(A...)> {
    using type = plain<R>(plain<A>...);
};

class Conformance
{
  public:
    explicit Conformance(const char *driver_stub) : driver{dlopen(driver_stub, RTLD_LAZY)} {}

    void expect(bool holds, const char *name, const char *otherwise)
    {
        checked++;
        if (!holds) {
            failed++;
            std::printf("%s: %s\n", name, otherwise);
        }
    }

    bool is_exported(const char *symbol) const
    {
        return (driver && dlsym(driver, symbol)) || dlsym(RTLD_DEFAULT, symbol);
    }

    int finish() const
    {
        std::printf("%d checks, %d failed\n", checked, failed);
        return failed || !checked;
    }

  private:
    void *driver;
    int checked = 0, failed = 0;
};

#define SPELLING(name) #name

// The cast compiles only if the header declares exactly that prototype. The header's macros turn
// the documented name into the symbol.
#define CHECK_RAW(name, symbol, Vendor, Ours)                                                      \
    static_assert(std::is_same_v<plain<Vendor>, Ours>);                                            \
    static_assert(std::is_same_v<decltype(lam_raw_##name), Ours>);                                 \
    check.expect(lam_raw_address(#name) ==                                                         \
                     reinterpret_cast<void *>(static_cast<std::add_pointer_t<Vendor>>(name)),      \
                 #name, "lam_raw_address does not give the function that the header means")

// For a library that has no raw functions.
#define CHECK_PRIVATE(name, symbol, Vendor, Ours)                                                  \
    static_assert(std::is_same_v<plain<Vendor>, Ours>);                                            \
    static_assert(std::is_same_v<decltype(name), Vendor>);                                         \
    check.expect(std::strcmp(SPELLING(name), symbol) == 0 && check.is_exported(symbol), #name,     \
                 "its library exports it under another symbol")
