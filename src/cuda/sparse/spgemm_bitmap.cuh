// SpGEMM's symbolic phase for the rows that overfill a hash table. A block marks a row's columns in
// a bitmap: in shared memory if they lie close enough together, and else in global memory.
#pragma once

#include "cuda/sparse/spgemm_products.cuh"

// Calls `mark(column)` for each product in this block's part of the row, unless `gives_up()` in
// some thread. Returns the longest term of this thread.
template <class Mark, class GivesUp>
__device__ lam_index mark_products(const lam_symbolic_arguments &a, lam_index row, Mark mark,
                                   GivesUp gives_up)
{
    const lam_spgemm_task &s = a.task;
    const int step = a.parts * LAM_BLOCK_THREADS;
    constexpr lam_index most_for_a_thread = 8;
    const lam_index begin = lam_products_begin(&s, row);
    const lam_index end = lam_products_end(&s, row);
    const auto term_at = [&](int64_t k) {
        return k < end ? row_product(s, k) : k == end ? addend_row(s, row) : RowProduct{};
    };
    lam_index longest = 0;
    int64_t first = int64_t{begin} + blockIdx.x % a.parts * LAM_BLOCK_THREADS;
    RowProduct next = term_at(first + threadIdx.x);
    __syncthreads(); // the bitmap is clear
    for (; first <= end; first += step) {
        RowProduct mine = next;
        next = term_at(first + step + threadIdx.x);
        longest = max(longest, mine.end - mine.begin);
        if (mine.end - mine.begin <= most_for_a_thread && end - begin > LAM_BLOCK_THREADS) {
#pragma unroll 4
            for (; mine.begin < mine.end; mine.begin++)
                mark(lam_uindex(lam_column(&mine.matrix(s), mine.begin)));
        }
        if (__syncthreads_or(mine.begin < mine.end))
            share_products(mine, [&](const RowProduct &term, int, lam_index entry) {
                mark(lam_uindex(lam_column(&term.matrix(s), entry)));
            });
        if (first + step <= end && __syncthreads_or(gives_up()))
            break;
    }
    return longest;
}

// Empties a bitmap into a row of C. `each_word(use)` calls `use(word, its number)` for this
// thread's share of the words, in order.
template <class EachWord>
__device__ void collect_marks(const lam_symbolic_arguments &a, lam_index row, lam_index longest,
                              EachWord each_word)
{
    const lam_spgemm_task &s = a.task;
    const lam_index first = s.counts ? 0 : lam_begin(&s.C, row);
    const lam_index end = s.counts ? 0 : lam_end(&s.C, row);
    lam_index mine = 0;
    each_word([&](auto &word, int64_t) { mine += __popc(word); });
    int64_t count = 0;
    int64_t place = first + block_scan(mine, count) - mine;
    if (threadIdx.x == 0)
        note_row(a, row, static_cast<lam_index>(count));
    if (longest - LONGEST_TERM_FOR_A_WARP > count)
        a.found->has_many_repeats = true;
    if (mine == 0)
        return;
    each_word([&](auto &word, int64_t number) {
        each_bit(s.counts ? 0 : word, number, [&](int64_t col) {
            if (place < end)
                s.C.columns[place++] = static_cast<lam_index>(col) + s.C.base;
        });
        word = 0;
    });
}

// A summary has a bit for each word, so that a wide matrix costs little more than a narrow one. Of
// the blocks that share a row, the last to finish collects it.
__device__ __noinline__ void mark_in_global_memory(const lam_symbolic_arguments &a, lam_index row)
{
    uint32_t *summary =
        a.bitmaps + blockIdx.x / a.parts * (a.summary_words * LAM_WORDS_WITH_SUMMARY + 1);
    uint32_t *words = summary + a.summary_words;
    uint32_t *finished = summary + a.summary_words * LAM_WORDS_WITH_SUMMARY;
    const lam_index longest = mark_products(
        a, row,
        [&](lam_uindex col) {
            atomicOr(&words[col / 32], 1U << col % 32);
            atomicOr(&summary[col / 1024], 1U << col / 32 % 32);
        },
        [] { return false; });
    __threadfence();
    __syncthreads();
    if (__syncthreads_or(threadIdx.x == 0 && atomicInc(finished, a.parts - 1) < a.parts - 1))
        return;
    __threadfence();
    const int64_t share = (a.summary_words - 1) / LAM_BLOCK_THREADS + 1;
    const int64_t end = min(a.summary_words, (threadIdx.x + 1) * share);
    // The marks were made past this block's cache.
    collect_marks(a, row, longest, [&](auto use) {
        for (int64_t i = threadIdx.x * share; i < end; i++)
            each_bit(static_cast<volatile uint32_t *>(summary)[i], i, [&](int64_t number) {
                use(static_cast<volatile uint32_t *>(words)[number], number);
            });
    });
    for (int64_t i = threadIdx.x * share; i < end; i++)
        summary[i] = 0;
    __threadfence();
}

// The columns wrap round the bitmap, since their range is known only once all are marked.
template <class> __device__ void spgemm_bitmap(const lam_symbolic_arguments &a)
{
    constexpr lam_uindex size = LAM_SHARED_BITMAP_WORDS;
    __shared__ uint32_t words[size];
    __shared__ lam_column_range of_block;
    if (a.parts > 1)
        return mark_in_global_memory(a, a.unhashed.rows[blockIdx.x / a.parts]);
    bool is_clear = false;
    for (int64_t i = blockIdx.x; i < *a.unhashed.count; i += gridDim.x) {
        const lam_index row = a.unhashed.rows[i];
        for (unsigned word = threadIdx.x; !is_clear && word < size; word += LAM_BLOCK_THREADS)
            words[word] = 0;
        lam_column_range range = no_columns();
        const lam_index longest = mark_products(
            a, row,
            [&](lam_uindex col) {
                atomicOr(&words[col / 32 % size], 1U << col % 32);
                range = range + lam_column_range{lam_index(col), lam_index(col)};
            },
            [&] { return range.last / 32 - range.first / 32 >= lam_index{size}; });
        range = block_reduce(range);
        if (threadIdx.x == 0)
            of_block = range;
        __syncthreads();
        const lam_uindex first = of_block.first / 32;
        const lam_uindex count = of_block.last < 0 ? 0 : of_block.last / 32 - first + 1;
        is_clear = count <= size;
        if (!is_clear) {
            mark_in_global_memory(a, row);
            continue;
        }
        // An odd share keeps the threads out of each other's banks.
        const lam_uindex share = (count + LAM_BLOCK_THREADS - 1) / LAM_BLOCK_THREADS | 1;
        const lam_uindex end = first + min(count, (threadIdx.x + 1) * share);
        collect_marks(a, row, longest, [&](auto use) {
            for (lam_uindex number = first + threadIdx.x * share; number < end; number++)
                use(words[number % size], number);
        });
    }
}
