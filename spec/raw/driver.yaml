# The part of the driver that Lamina itself calls.
library: driver
functions:
  cuCtxGetCurrent: {args: CUcontext *context}
  cuCtxGetDevice: {args: CUdevice *device}
  cuCtxGetId: {args: "CUcontext context, unsigned long long *id"}
  cuCtxPopCurrent: {suffix: _v2, args: CUcontext *context}
  cuCtxPushCurrent: {suffix: _v2, args: CUcontext context}
  cuCtxSetCurrent: {args: CUcontext context}
  cuDeviceGetAttribute: {args: "int *value, CUdevice_attribute attribute, CUdevice device"}
  cuDeviceGetCount: {args: int *count}
  cuDeviceGetName: {args: "char *name, int length, CUdevice device"}
  cuDevicePrimaryCtxRetain: {args: "CUcontext *context, CUdevice device"}
  cuDeviceTotalMem: {suffix: _v2, args: "size_t *bytes, CUdevice device"}
  cuDriverGetVersion: {args: int *version}
  cuEventCreate: {args: "CUevent *event, unsigned int flags"}
  cuEventDestroy: {suffix: _v2, args: CUevent event}
  cuEventQuery: {args: CUevent event}
  cuEventRecord: {args: "CUevent event, CUstream stream"}
  cuFuncGetAttribute: {args: "int *value, CUfunction_attribute attribute, CUfunction kernel"}
  cuFuncSetAttribute: {args: "CUfunction kernel, CUfunction_attribute attribute, int value"}
  cuGetErrorName: {args: "CUresult error, const char **name"}
  cuInit: {args: unsigned int flags}
  cuLaunchKernelEx:
    args: const CUlaunchConfig *config, CUfunction kernel, void **arguments, void **extra
  cuMemAlloc: {suffix: _v2, args: "CUdeviceptr *memory, size_t bytes"}
  cuMemAllocFromPoolAsync:
    args: CUdeviceptr *memory, size_t bytes, CUmemoryPool pool, CUstream stream
  cuMemAllocHost: {suffix: _v2, args: "void **memory, size_t bytes"}
  cuMemFree: {suffix: _v2, args: CUdeviceptr memory}
  cuMemFreeAsync: {args: "CUdeviceptr memory, CUstream stream"}
  cuMemFreeHost: {args: void *memory}
  cuMemPoolCreate: {args: "CUmemoryPool *pool, const CUmemPoolProps *properties"}
  cuMemPoolDestroy: {args: CUmemoryPool pool}
  cuMemPoolSetAttribute: {args: "CUmemoryPool pool, CUmemPool_attribute attribute, void *value"}
  cuMemcpyAsync: {args: "CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream"}
  cuMemsetD2D8Async:
    args: CUdeviceptr memory, size_t pitch, unsigned char byte, size_t width, size_t height,
      CUstream stream
  cuMemsetD8Async: {args: "CUdeviceptr memory, unsigned char byte, size_t bytes, CUstream stream"}
  cuModuleGetFunction: {args: "CUfunction *kernel, CUmodule module, const char *name"}
  cuModuleLoadData: {args: "CUmodule *module, const void *image"}
  cuModuleUnload: {args: CUmodule module}
  cuPointerGetAttributes:
    args: unsigned int count, CUpointer_attribute *attributes, void **values, CUdeviceptr address
  cuStreamCreate: {args: "CUstream *stream, unsigned int flags"}
  cuStreamDestroy: {suffix: _v2, args: CUstream stream}
  cuStreamGetId: {args: "CUstream stream, unsigned long long *id"}
  cuStreamIsCapturing: {args: "CUstream stream, CUstreamCaptureStatus *status"}
  cuStreamSynchronize: {args: CUstream stream}
  cuTensorMapEncodeTiled:
    args: CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank, void *memory,
      const cuuint64_t *sizes, const cuuint64_t *pitches, const cuuint32_t *box,
      const cuuint32_t *steps, CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
      CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill
  cuThreadExchangeStreamCaptureMode: {args: CUstreamCaptureMode *mode}
