// SpGEMM's symbolic phase with a warp for each row, in a hash table in shared memory. The columns
// are compressed: a key is the number of a word of 32 columns, and has their bits with it.
#pragma once

#include "cuda/sparse/spgemm_products.cuh"

struct alignas(16) WordTable {
    static constexpr int SLOTS = 16384 / LAM_INDEX_BITS;
    static constexpr int MOST_WORDS = SLOTS / 4 * 3;
    lam_uindex keys[SLOTS]; // a word's number and 1, or 0 in a free slot
    uint32_t bits[SLOTS];
    lam_uindex used[MOST_WORDS]; // the keys again, without gaps

    __device__ void clear()
    {
        constexpr int vectors = (sizeof keys + sizeof bits) / sizeof(int4);
#pragma unroll
        for (int i = 0; i < vectors; i += WARP)
            reinterpret_cast<int4 *>(this)[i + threadIdx.x % WARP] = {};
    }

    // Linear probing. A key that is absent takes a slot, and sets `is_new`.
    __device__ uint32_t &bits_of(lam_uindex key, bool &is_new)
    {
        for (unsigned slot = __umulhi(uint32_t(key) * 2654435761U, SLOTS);;
             slot = (slot + 1) % SLOTS) {
            lam_uindex seen = static_cast<volatile lam_uindex *>(keys)[slot];
            if (seen == 0)
                seen = atomicCAS((lam_atomic_index *)keys + slot, 0, key);
            is_new = seen == 0;
            if (is_new || seen == key)
                return bits[slot];
        }
    }
};

// For whole warps. Every exchange puts the lesser key first, so any count will do.
__device__ inline void bitonic_sort(lam_uindex *keys, int count)
{
    for (int half = 1; half < count; half *= 2) {
        for (int distance = half, flip = 2 * half - 1; distance > 0; flip = distance /= 2) {
            __syncwarp();
            const int lane = threadIdx.x % WARP;
#pragma unroll 1
            for (int pair = lane; 2 * pair - (pair & (distance - 1)) < count; pair += WARP) {
                const int low = 2 * pair - (pair & (distance - 1));
                if ((low ^ flip) >= count)
                    continue;
                const lam_uindex a = keys[low];
                const lam_uindex b = keys[low ^ flip];
                keys[low] = min(a, b);
                keys[low ^ flip] = max(a, b);
            }
        }
    }
    __syncwarp();
}

// Returns the number of words, or -1 if the row is too much for a warp.
__device__ inline int hash_row(const lam_symbolic_arguments &a, lam_index row, WordTable &table)
{
    const lam_spgemm_task &s = a.task;
    int steps = a.most_steps;
    const int lane = threadIdx.x % WARP;
    const lam_index begin = lam_products_begin(&s, row);
    const lam_index terms = lam_products_end(&s, row) - begin;
    bool fits = terms <= MOST_TERMS_FOR_A_WARP;
    int words = 0;
    for (int first = s.has_addend ? -WARP : 0; fits && first < terms; first += WARP) {
        const lam_index *columns = first < 0 ? s.D.columns : s.B.columns;
        const int base = first < 0 ? s.D.base : s.B.base;
        const int term = first + lane;
        const RowProduct mine = term == -1                  ? addend_row(s, row)
                                : term >= 0 && term < terms ? row_product(s, begin + term)
                                                            : RowProduct{};
        fits = !__any_sync(WHOLE_WARP, mine.end - mine.begin > LONGEST_TERM_FOR_A_WARP) &&
               share_in_warp(
                   mine, [&](lam_index entry, int) { return columns[entry]; },
                   [&](lam_index stored, bool has_entry) {
                       const lam_uindex col = stored - base;
                       bool is_new = false;
                       if (has_entry)
                           atomicOr(&table.bits_of(col / 32 + 1, is_new), 1U << col % 32);
                       const unsigned added = __ballot_sync(WHOLE_WARP, is_new);
                       if (is_new)
                           table.used[words + count_below(added)] = col / 32 + 1;
                       words += __popc(added);
                       return words <= WordTable::MOST_WORDS - WARP && --steps > 0;
                   });
    }
    __syncwarp();
    return fits ? words : -1;
}

// Counts the table's columns, and writes those that fit the row of C, unless only counts are
// wanted.
__device__ inline int collect_words(const lam_spgemm_task &s, lam_index row, WordTable &table,
                                    int words)
{
    const lam_index first = s.counts ? 0 : lam_begin(&s.C, row);
    const lam_index room = s.counts ? 0 : lam_end(&s.C, row) - first;
    if (room > 0)
        bitonic_sort(table.used, words);
    int count = 0;
    for (int done = 0; done < words; done += WARP) {
        const int i = done + threadIdx.x % WARP;
        const lam_uindex key = i < words ? table.used[i] : 0;
        bool is_new = false;
        const uint32_t bits = key ? table.bits_of(key, is_new) : 0;
        int total = 0;
        int place = count + warp_scan(__popc(bits), total) - __popc(bits);
        count += total;
        if (count <= room)
            each_bit(bits, key - 1, [&](int64_t col) {
                s.C.columns[first + place++] = static_cast<lam_index>(col) + s.C.base;
            });
    }
    return count;
}

template <class> __device__ void spgemm_hash(const lam_symbolic_arguments &a)
{
    __shared__ WordTable tables[LAM_BLOCK_THREADS / WARP];
    WordTable &table = tables[uniform_warp()];
    each_listed_row(a.task, a.unmerged, [&](lam_index row) {
        __syncwarp();
        table.clear();
        __syncwarp();
        const int words = hash_row(a, row, table);
        const int count = collect_words(a.task, row, table, words);
        if (threadIdx.x % WARP == 0)
            words < 0 ? append(a.unhashed, row) : note_row(a, row, count);
    });
}
