// A persistent GEMM with specialised warps and a ping-pong schedule. A producer warp for each
// factor feeds a ring of slabs. The consumer warpgroups form teams, which take turns at the tensor
// cores, each while the others are in their epilogues.
#include "cuda/dense/pingpong_sums.cuh"
#include "cuda/primitives/warp.cuh"

static_assert(LAM_FIRST_SLAB % 1024 == 0);
constexpr int GROUP_WARPS = WARPGROUP / WARP;

template <class T, int most_strips> class Consumer
{
    using Sums = StripSums<T>;
    const lam_pingpong_arguments &a;
    const lam_tiled_product &p = a.product;
    const int slabs, warp, group = warp / GROUP_WARPS;
    const int teams = LAM_CONSUMER_WARPS / GROUP_WARPS >> a.team_bits, team = group >> a.team_bits;
    // A tile is one or two warpgroups wide.
    const int member = group - (team << a.team_bits);
    const bool is_wide = a.slabs[1].rows > LAM_WARPGROUP_COLS;
    const int group_row = (member >> is_wide) * a.strips * LINE<T>;
    const int group_col = (member & is_wide) * LAM_WARPGROUP_COLS;
    // In d the groups start at different schedulers, which then share the work of a narrow C.
    const int rotation = sizeof(T) == 2 ? 0 : 2 * group + group / 2;
    const int warp_col = group_col + (warp + rotation) % GROUP_WARPS * WARP_COLS;
    const Matrix<T> buffer = {staged_address(LAM_BARRIER_BYTES + warp * LAM_WARP_BYTES), sizeof(T),
                              LAM_STRIP_PITCH};
    Compute<T> *const bias = &staged_at<Compute<T>>(buffer.address_of(0, LAM_STRIP_COLS));
    int tile = blockIdx.x + team * gridDim.x, bias_row = -1;
    Stage stage = {};

    __device__ void stage_bias(int row)
    {
        constexpr int count = most_strips * LINE<T> / WARP;
        if (row == bias_row)
            return;
        bias_row = row;
        const int lane = threadIdx.x % WARP;
        const Bias<T> of_lane(p, row + lane);
        Compute<T> values[count];
        UNROLLED (i, count)
            values[i] = of_lane[WARP * i];
        UNROLLED (i, count)
            bias[lane + WARP * i] = values[i];
        __syncwarp();
    }

    // Each team has a named barrier. Without turns, one could take an earlier lap for its own.
    __device__ void take_turn() const
    {
        if (teams > 1 && tile != blockIdx.x)
            asm volatile("bar.sync %0, %1;" ::"r"(1 + team), "r"(2 * WARPGROUP << a.team_bits)
                         : "memory");
    }

    __device__ void pass_turn() const
    {
        if (tile + gridDim.x >= p.tiles)
            pdl_launch_dependents();
        else if (teams > 1)
            asm volatile("bar.arrive %0, %1;" ::"r"(1 + ((team + 1) & (teams - 1))),
                         "r"(2 * WARPGROUP << a.team_bits)
                         : "memory");
    }

    // A stage is given back one step late, when the products have taken their operands. An arrival
    // can overtake loads from shared memory that are still queued.
    template <class Step> __device__ void multiply(const Step &step)
    {
        const bool leads = threadIdx.x % WARP == 0;
        MemoryBarrier last = {};
        take_turn();
#pragma unroll 1
        for (int slab = 0; slab < slabs; slab++, stage.advance(a.stages)) {
            const int A = stage.address_in(a.slabs[0], slab, group_row);
            const int B = stage.address_in(a.slabs[1], slab, sizeof(T) == 2 ? group_col : warp_col);
            stage.full().wait(stage.parity);
            step(A, B);
            last.arrive_if(leads && slab > 0);
            last = stage.empty();
        }
        pass_turn();
        step.finish();
        last.arrive_if(leads && slabs > 0);
    }

    // In d, a warp multiplies only the strips that are inside C.
    __device__ void multiply(Sums *sums, int strips)
    {
        const bool a_by_cols = p.A.row_stride == 1, b_by_cols = p.B.row_stride == 1;
        if constexpr (sizeof(T) == 2) {
            fence_sums<most_strips * Sums::count>(sums->of[0][0]);
            if (a_by_cols && b_by_cols)
                multiply(WarpgroupStep<T, most_strips, true, true>(sums));
            else if (a_by_cols)
                multiply(WarpgroupStep<T, most_strips, true, false>(sums));
            else if (b_by_cols)
                multiply(WarpgroupStep<T, most_strips, false, true>(sums));
            else
                multiply(WarpgroupStep<T, most_strips, false, false>(sums));
        } else {
            const LaneOperands in_a(a_by_cols), in_b(b_by_cols);
            switch (strips) {
            case 1: return multiply(WarpStep<1>{sums, in_a, in_b});
            case 2: return multiply(WarpStep<2>{sums, in_a, in_b});
            case 3: return multiply(WarpStep<3>{sums, in_a, in_b});
            case 4: return multiply(WarpStep<4>{sums, in_a, in_b});
            default: return multiply(WarpStep<0>{sums, in_a, in_b});
            }
        }
    }

    __device__ void store(Sums &sums, int strip, int row, int col, Compute<T> alpha,
                          Compute<T> beta) const
    {
        T *C = static_cast<T *>(p.C.data);
        const void *of_lane = __builtin_assume_aligned(bias + LINE<T> * strip + Sums::first_row(),
                                                       Sums::run * sizeof *bias);
        scale_and_add_bias(sums, alpha, sums, static_cast<const Compute<T> *>(of_lane));
        add_c_and_activate(p, beta,
                           Corner<T>(p, C, row + Sums::first_row(), col + Sums::first_col()), sums);
        if (!p.is_c_aligned)
            store_buffered<Word<T>, LAM_STRIP_COLS>(Corner<T>(p, C, row, col), sums, buffer);
        else if (sizeof(T) == 2)
            store_buffered<int4, LAM_STRIP_COLS>(Corner<T>(p, C, row, col), sums, buffer);
        else
            store_runs(Corner<T>(p, C, row + Sums::first_row(), col + Sums::first_col()), sums);
    }

  public:
    __device__ Consumer(const lam_pingpong_arguments &arguments, int slab_count, int number)
        : a(arguments), slabs(slab_count), warp(number)
    {
    }

    __device__ void run(Compute<T> alpha, Compute<T> beta)
    {
        for (int others = team; tile < p.tiles; tile += teams * gridDim.x, others = teams - 1) {
            const Place<T> place = place_of<T>(a, tile);
            const int row = place.row + group_row, col = place.col + warp_col;
            const int strips =
                col < p.B.rows ? min(a.strips, (p.A.rows - row + LINE<T> - 1) / LINE<T>) : 0;
            stage.skip(others * slabs, a.stages);
            stage_bias(row);
            Sums sums[most_strips];
            multiply(sums, strips);
            UNROLLED (strip, most_strips)
                if (strip < strips)
                    store(sums[strip], strip, row + LINE<T> * strip, col, alpha, beta);
        }
    }
};

template <class T> __device__ void pingpong_gemm(const lam_pingpong_arguments &a)
{
    const int warp = uniform_warp();
    if (threadIdx.x < a.stages) {
        const Stage stage = {int(threadIdx.x)};
        stage.full().expect_arrivals(2);
        stage.empty().expect_arrivals(GROUP_WARPS << a.team_bits);
        fence_for_tma();
    }
    if (threadIdx.x == LAM_CONSUMER_WARPS * WARP)
        UNROLLED (factor, 2)
            prefetch_map(a.maps[factor]);
    __syncthreads();
    pdl_wait();
    const Compute<T> alpha = value_of<T>(a.product.alpha), beta = value_of<T>(a.product.beta);
    if (changes_nothing(alpha, beta))
        return;
    const int slabs = alpha == 0 ? 0 : (a.product.k + LINE<T> - 1) / LINE<T>;
    if (warp == LAM_CONSUMER_WARPS)
        produce<T, 0>(a, slabs);
    else if (warp > LAM_CONSUMER_WARPS)
        produce<T, 1>(a, slabs);
    else if constexpr (sizeof(T) > 2)
        Consumer<T, 4>(a, slabs, warp).run(alpha, beta);
    else if (a.strips == 2)
        Consumer<T, 2>(a, slabs, warp).run(alpha, beta);
    else
        Consumer<T, 1>(a, slabs, warp).run(alpha, beta);
}
