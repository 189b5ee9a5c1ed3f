// Kernels for nvcc, and for clang without HIP's headers.
#ifdef __HIP__
#define ID __builtin_amdgcn_workitem_id_x()
#else
#define ID threadIdx.x
#endif
#define KERNEL __attribute__((global)) void
#ifndef SLOTS
#define SLOTS 16
#endif
#ifndef SCALE
#define SCALE 1.1
#endif

KERNEL plain(float *x) { x[ID] *= 2; }

// An array with a computed index lives on the stack.
KERNEL stacked(float *x, int n) {
  volatile float slots[SLOTS];
  slots[n] = x[ID];
  x[ID] = slots[ID];
}

template <int N> KERNEL tiled(float *x, int n) {
  __attribute__((shared)) volatile float tile[N];
  tile[ID] = x[ID];
  x[ID] = tile[n];
}
template KERNEL tiled<1000>(float *, int);

__attribute__((device, noinline)) double scale(double x) { return x * SCALE; }
KERNEL caller(double *x) { x[ID] = scale(x[ID]); }

#ifdef EXTRA
__attribute__((device, noinline)) float walk(float *x, int n) { return n ? x[n] * walk(x, n - 1) + walk(x, n / 2) : 1; }
KERNEL recursive(float *x, int n) { x[ID] = walk(x, n); }
#endif
