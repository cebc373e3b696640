// A persistent GEMM with specialised warps and a ping-pong schedule. A producer warp for each
// factor feeds a ring of slabs. The consumer warpgroups form teams, which take turns at the tensor
// cores, each while the others are in their epilogues.
#include "cuda/dense/pingpong_gemm.h"
#include "cuda/dense/tiled_product.cuh"
#include "cuda/primitives/tma.cuh"
#include "cuda/primitives/warp.cuh"
#include "cuda/primitives/wgmma.cuh"

static_assert(LAM_BOX_BYTES == BOX_BYTES && LAM_FIRST_BOX % 1024 == 0);
constexpr int SIDE = LAM_BOX_SIDE, PRODUCER = LAM_CONSUMER_WARPS;

// A place in the ring. It is full when its copies have arrived, and empty when each warp of a team
// has multiplied by it.
struct Stage {
    int index, parity;

    __device__ MemoryBarrier full() const { return {staged_address(16 * index)}; }
    __device__ MemoryBarrier empty() const { return {staged_address(16 * index + 8)}; }
    __device__ int box_in(const lam_box_slabs &ring, int slab, int box) const
    {
        return staged_address(ring.first) + box * BOX_BYTES + index * ring.stage_step +
               slab * ring.slab_step;
    }
    __device__ void advance(int stages)
    {
        if (++index == stages)
            index = 0, parity ^= 1;
    }
    __device__ void skip(int slabs, int stages)
    {
#pragma unroll 1
        for (index += slabs; index >= stages; index -= stages)
            parity ^= 1;
    }
};

template <class T> __device__ Place<T> place_of(const lam_pingpong_arguments &a, int tile)
{
    __builtin_assume(tile < a.product.item_tiles);
    return {a.product, tile, SIDE * a.slabs[0].boxes, SIDE * a.slabs[1].boxes};
}

// Where k runs along the lines, one copy brings all of a slab's boxes.
template <class T, int factor, bool by_cols>
__device__ void produce(const lam_pingpong_arguments &a, int slabs)
{
    const lam_box_slabs &ring = a.slabs[factor];
    Stage stage = {0, 1};
    for (int tile = blockIdx.x; tile < a.product.tiles; tile += gridDim.x) {
        const Place<T> place = place_of<T>(a, tile);
        const int row = factor ? place.col : place.row;
        const int boxes = ring.stage_step || tile == blockIdx.x ? ring.boxes : 0;
#pragma unroll 1
        for (int slab = 0; slab < slabs; slab++, stage.advance(a.stages)) {
            const int to = stage.box_in(ring, slab, 0);
            stage.empty().wait(stage.parity);
            if (!elect())
                continue;
            stage.full().arrive_expecting(boxes * BOX_BYTES);
            if (!by_cols && boxes)
                fetch_box(to, a.maps[factor], SIDE * slab, row, stage.full());
#pragma unroll 1
            for (int box = 0; by_cols && box < boxes; box++)
                fetch_box(to + box * BOX_BYTES, a.maps[factor], row + SIDE * box, SIDE * slab,
                          stage.full());
        }
    }
}

template <class T, int factor> __device__ void produce(const lam_pingpong_arguments &a, int slabs)
{
    if ((factor ? a.product.B : a.product.A).row_stride == 1)
        produce<T, factor, true>(a, slabs);
    else
        produce<T, factor, false>(a, slabs);
}

// A warp's 16 columns of a box of C. The tensor cores multiply the transposes, so that a lane's
// pairs of sums run down a column.
struct BoxSums {
    static constexpr int run = 2, runs = SIDE / 8, cols = 2, count = run * runs * cols;
    float of[runs][cols][run];

    __device__ static int first_row() { return threadIdx.x % 4 * 2; }
    __device__ static int first_col() { return threadIdx.x % WARP / 4; }
    __device__ static constexpr int row(int i) { return 8 * i; }
    __device__ static constexpr int col(int j) { return 8 * j; }
};

// A warpgroup that has `down` boxes of each of its team's tiles, one below the other.
template <class T, int down> class Consumer
{
    const lam_pingpong_arguments &a;
    const lam_tiled_product &p = a.product;
    const int slabs, warp;
    const int teams = LAM_CONSUMER_WARPS / 4 >> a.team_bits, team = warp / 4 >> a.team_bits;
    const int member = warp / 4 - (team << a.team_bits);
    const int box_col = member & (a.slabs[1].boxes - 1);
    const int box_row = (member >> (a.slabs[1].boxes - 1)) * down;
    const Matrix<T> buffer = {staged_address(LAM_BARRIER_BYTES + warp * LAM_WARP_BYTES), sizeof(T),
                              LAM_BOX_C_PITCH};
    float *const bias = &staged_at<float>(buffer.address_of(0, LAM_BOX_C_COLS));
    int bias_row = -1;
    Stage stage = {};

    __device__ void stage_bias(int row)
    {
        if (row == bias_row)
            return;
        bias_row = row;
        const int lane = threadIdx.x % WARP;
        const Bias<T> of_lane(p, row + lane);
        float values[SIDE * down / WARP];
        UNROLLED (i, SIDE * down / WARP)
            values[i] = of_lane[WARP * i];
        UNROLLED (i, SIDE * down / WARP)
            bias[lane + WARP * i] = values[i];
        __syncwarp();
    }

    // A named barrier passes the turn from team to team.
    template <bool a_by_cols, bool b_by_cols>
    __device__ void multiply(float *sums, bool is_first, bool is_last)
    {
        const int two_teams = 2 * WARPGROUP << a.team_bits;
        const bool leads = threadIdx.x % WARP == 0;
        MemoryBarrier last = {};
        if (teams > 1 && !is_first)
            asm volatile("bar.sync %0, %1;" ::"r"(1 + team), "r"(two_teams) : "memory");
#pragma unroll 1
        for (int slab = 0; slab < slabs; slab++, stage.advance(a.stages)) {
            const int A = stage.box_in(a.slabs[0], slab, box_row);
            const int B = stage.box_in(a.slabs[1], slab, box_col);
            stage.full().wait(stage.parity);
            wgmma_begin();
            UNROLLED (l, SIDE / 16)
                wgmma<T, down, b_by_cols, a_by_cols>(sums, matrix_descriptor<b_by_cols>(B, 16 * l),
                                                     matrix_descriptor<a_by_cols>(A, 16 * l));
            wgmma_commit();
            wgmma_wait<1>();
            last.arrive_if(leads && slab > 0);
            last = stage.empty();
        }
        if (is_last)
            pdl_launch_dependents();
        else if (teams > 1)
            asm volatile("bar.arrive %0, %1;" ::"r"(1 + ((team + 1) & (teams - 1))), "r"(two_teams)
                         : "memory");
        wgmma_wait<0>();
        fence_sums<down * BoxSums::count>(sums);
        last.arrive_if(leads && slabs > 0);
    }

    __device__ void store(BoxSums &sums, int box, int row, int col, float alpha, float beta) const
    {
        if (row >= p.A.rows || col >= p.B.rows)
            return;
        T *C = static_cast<T *>(p.C.data);
        const float *of_lane = bias + SIDE * box + BoxSums::first_row();
        scale_and_add_bias(sums, alpha, sums,
                           static_cast<const float *>(__builtin_assume_aligned(of_lane, 8)));
        add_c_and_activate(
            p, beta, Corner<T>(p, C, row + BoxSums::first_row(), col + BoxSums::first_col()), sums);
        if (p.is_c_aligned)
            store_buffered<int4, LAM_BOX_C_COLS>(Corner<T>(p, C, row, col), sums, buffer);
        else
            store_buffered<Word<T>, LAM_BOX_C_COLS>(Corner<T>(p, C, row, col), sums, buffer);
    }

  public:
    __device__ Consumer(const lam_pingpong_arguments &arguments, int slab_count, int number)
        : a(arguments), slabs(slab_count), warp(number)
    {
    }

    __device__ void run(float alpha, float beta)
    {
        const bool a_by_cols = p.A.row_stride == 1, b_by_cols = p.B.row_stride == 1;
        int others = team; // the tiles of other teams before this one's next
        for (int tile = blockIdx.x + team * gridDim.x; tile < p.tiles; tile += teams * gridDim.x) {
            stage.skip(others * slabs, a.stages);
            others = teams - 1;
            const Place<T> place = place_of<T>(a, tile);
            const int row = place.row + SIDE * box_row;
            const int col = place.col + SIDE * box_col + warp % 4 * 16;
            const bool is_first = tile == blockIdx.x, is_last = tile + gridDim.x >= p.tiles;
            stage_bias(row);
            BoxSums boxes[down] = {};
            float *sums = boxes[0].of[0][0];
            fence_sums<down * BoxSums::count>(sums);
            if (a_by_cols && b_by_cols)
                multiply<true, true>(sums, is_first, is_last);
            else if (a_by_cols)
                multiply<true, false>(sums, is_first, is_last);
            else if (b_by_cols)
                multiply<false, true>(sums, is_first, is_last);
            else
                multiply<false, false>(sums, is_first, is_last);
            UNROLLED (box, down)
                store(boxes[box], box, row + SIDE * box, col, alpha, beta);
        }
    }
};

template <class T> __device__ void pingpong_gemm(const lam_pingpong_arguments &a)
{
    const int warp = uniform_warp();
    if (threadIdx.x < a.stages) {
        const Stage stage = {int(threadIdx.x)};
        stage.full().expect_arrivals(2);
        stage.empty().expect_arrivals(WARPGROUP / WARP << a.team_bits);
        fence_for_tma();
    }
    if (threadIdx.x == PRODUCER * WARP)
        UNROLLED (f, 2)
            prefetch_map(a.maps[f]);
    __syncthreads();
    pdl_wait();
    const float alpha = value_of<T>(a.product.alpha), beta = value_of<T>(a.product.beta);
    if (changes_nothing(alpha, beta))
        return;
    const int slabs = alpha == 0 ? 0 : (a.product.k + SIDE - 1) / SIDE;
    if (warp == PRODUCER)
        produce<T, 0>(a, slabs);
    else if (warp == PRODUCER + 1)
        produce<T, 1>(a, slabs);
    else if (a.slabs[0].boxes * a.slabs[1].boxes >> a.team_bits == 2)
        Consumer<T, 2>(a, slabs, warp).run(alpha, beta);
    else
        Consumer<T, 1>(a, slabs, warp).run(alpha, beta);
}
