/* Conversions, against matrices packed by the test itself. */
#include "sparse/model.h"

TEST_ON_BOTH(dense_coo_csr_csc)
{
    EACH_ROUND (r, ctx, "sdcz") {
        const lam_descr descr = some_descr(r);
        const model A = some_matrix(r);
        const int ld = some_ld(r, A);
        const packed forms[] = {pack(r, A, descr.base),
                                pack(r, after_op(r, A, LAM_OP_T), descr.base)};
        void *given = laid_out(r, A, ld);
        EACH (by_columns, 2) {
            const packed P = forms[by_columns];
            const packed C = room_like(r, P);
            int32_t *counts = indices(r, NULL, P.rows);
            int64_t total = -1;
            void *written = laid_out(r, unless_unread(r, A, 0), ld);
            RUN(r, nnz, (lam_direction)by_columns, A.rows, A.cols, &descr, given, ld, counts,
                &total);
            expect_count(r, "nnz", total, P.count);
            if (by_columns) {
                RUN(r, dense2csc, A.rows, A.cols, &descr, given, ld, counts, C.values, C.columns,
                    C.offsets);
                RUN(r, csc2dense, A.rows, A.cols, &descr, P.values, P.columns, P.offsets, written,
                    ld);
            } else {
                RUN(r, dense2csr, A.rows, A.cols, &descr, given, ld, counts, ARRAYS(C));
                RUN(r, csr2dense, A.rows, A.cols, &descr, ARRAYS(P), written, ld);
            }
            expect_packed(r, "from dense", C, P);
            expect_dense(r, "to dense", written, A, ld);
        }

        const packed P = forms[0];
        packed C = room_like(r, forms[1]);
        RUN(r, csr2csc, A.rows, A.cols, P.count, NULL, PATTERN(P), NULL, C.columns, C.offsets,
            LAM_ACTION_SYMBOLIC, descr.base);
        expect_indices(r, "csr2csc", C.columns, C.host_columns, C.count);
        C = room_like(r, forms[1]);
        RUN(r, csr2csc, A.rows, A.cols, P.count, ARRAYS(P), C.values, C.columns, C.offsets,
            LAM_ACTION_NUMERIC, descr.base);
        expect_packed(r, "csr2csc", C, forms[1]);

        int32_t *rows = zeroed(r, P.count, sizeof *rows);
        EACH (i, P.rows)
            for (int entry = P.host_offsets[i]; entry < P.host_offsets[i + 1]; entry++)
                rows[entry - (int)descr.base] = i + (int)descr.base;
        C = room_like(r, P);
        OK(lam_xcsr2coo(ctx, P.offsets, P.count, P.rows, C.columns, descr.base));
        expect_indices(r, "csr2coo", C.columns, rows, P.count);
        OK(lam_xcoo2csr(ctx, C.columns, P.count, P.rows, C.offsets, descr.base));
        expect_indices(r, "coo2csr", C.offsets, P.host_offsets, P.rows + 1);
        OK(lam_csr_validate(ctx, A.rows, A.cols, P.count, &descr, PATTERN(P)));
    }
}

TEST_ON_BOTH(into_hyb_and_out)
{
    lam_hyb_mat *hyb = NULL;
    OK(lam_create_hyb_mat(ctx, &hyb));
    EACH_ROUND (r, ctx, "sdcz") {
        const lam_descr in = some_descr(r);
        const lam_descr out = some_descr(r);
        const lam_hyb_partition partition = (lam_hyb_partition)below(r, 3);
        const model A = some_matrix(r);
        const model T = after_op(r, A, LAM_OP_T);
        const int ld = some_ld(r, A);
        const int source = below(r, 3);
        const packed P = pack(r, source == 1 ? T : A, in.base);
        int32_t *counts = zeroed(r, P.rows, sizeof *counts);
        EACH (i, P.rows)
            counts[i] = P.host_offsets[i + 1] - P.host_offsets[i];
        if (source == 0)
            RUN(r, csr2hyb, A.rows, A.cols, &in, ARRAYS(P), hyb, 2, partition);
        else if (source == 1)
            RUN(r, csc2hyb, A.rows, A.cols, &in, P.values, P.columns, P.offsets, hyb, 2, partition);
        else
            RUN(r, dense2hyb, A.rows, A.cols, &in, laid_out(r, A, ld), ld,
                indices(r, counts, A.rows), hyb, 2, partition);

        packed C = room_like(r, pack(r, A, out.base));
        RUN(r, hyb2csr, &out, hyb, ARRAYS(C));
        expect_packed(r, "hyb2csr", C, C);
        C = room_like(r, pack(r, T, out.base));
        RUN(r, hyb2csc, &out, hyb, C.values, C.columns, C.offsets);
        expect_packed(r, "hyb2csc", C, C);
        void *written = laid_out(r, unless_unread(r, A, 0), ld);
        RUN(r, hyb2dense, &out, hyb, written, ld);
        expect_dense(r, "hyb2dense", written, A, ld);
    }
    OK(lam_destroy_hyb_mat(ctx, hyb));
}

static blocking some_blocks(attempt *r, lam_direction direction)
{
    const int rows = below(r, 12) ? 1 + below(r, 5) : 33;
    return (blocking){rows, below(r, 12) ? 1 + below(r, 5) : 33, direction};
}

TEST_ON_BOTH(square_blocks)
{
    EACH_ROUND (r, ctx, "sdcz") {
        const lam_descr a = some_descr(r);
        const lam_descr c = some_descr(r);
        blocking b = some_blocks(r, (lam_direction)below(r, 2));
        b.cols = b.rows;
        const model A = some_matrix(r);
        const packed P = pack(r, A, a.base);
        const packed B = room_like(r, pack_blocks(r, A, c.base, b));
        int64_t total = -1;
        OK(lam_xcsr2bsr_nnz(ctx, b.direction, A.rows, A.cols, &a, PATTERN(P), b.rows, &c, B.offsets,
                            &total));
        expect_count(r, "csr2bsr", total, B.count);
        RUN(r, csr2bsr, b.direction, A.rows, A.cols, &a, ARRAYS(P), b.rows, &c, ARRAYS(B));
        expect_packed(r, "csr2bsr", B, B);
        const packed C = room_like(r, pack(r, filled_out(r, A, b), a.base));
        RUN(r, bsr2csr, b.direction, B.rows, B.cols, &c, ARRAYS(B), b.rows, &a, ARRAYS(C));
        expect_packed(r, "bsr2csr", C, C);
    }
}

TEST_ON_BOTH(into_rectangular_blocks_and_out)
{
    EACH_ROUND (r, ctx, "sdcz") {
        const lam_descr a = some_descr(r);
        const lam_descr c = some_descr(r);
        const blocking b = some_blocks(r, (lam_direction)below(r, 2));
        const model A = some_matrix(r);
        const packed P = pack(r, A, a.base);
        const packed B = room_like(r, pack_blocks(r, A, c.base, b));
        size_t bytes = 0;
        int64_t total = -1;
        RUN(r, csr2gebsr_buffer_size, b.direction, A.rows, A.cols, &a, ARRAYS(P), b.rows, b.cols,
            &bytes);
        OK(lam_xcsr2gebsr_nnz(ctx, b.direction, A.rows, A.cols, &a, PATTERN(P), &c, B.offsets,
                              b.rows, b.cols, &total, NULL));
        expect_count(r, "csr2gebsr", total, B.count);
        RUN(r, csr2gebsr, b.direction, A.rows, A.cols, &a, ARRAYS(P), &c, ARRAYS(B), b.rows, b.cols,
            NULL);
        expect_packed(r, "csr2gebsr", B, B);

        packed C = room_like(r, pack(r, filled_out(r, A, b), a.base));
        RUN(r, gebsr2csr, b.direction, B.rows, B.cols, &c, ARRAYS(B), b.rows, b.cols, &a,
            ARRAYS(C));
        expect_packed(r, "gebsr2csr", C, C);
        packed pattern = room_like(r, C);
        pattern.values = C.values;
        OK(lam_xgebsr2csr(ctx, b.direction, B.rows, B.cols, &c, PATTERN(B), b.rows, b.cols, &a,
                          PATTERN(pattern)));
        expect_packed(r, "xgebsr2csr", pattern, C);
    }
}

TEST_ON_BOTH(between_block_formats)
{
    EACH_ROUND (r, ctx, "sdcz") {
        const lam_descr a = some_descr(r);
        const lam_descr c = some_descr(r);
        const blocking b = some_blocks(r, (lam_direction)below(r, 2));
        const blocking to = some_blocks(r, b.direction);
        const model A = filled_out(r, some_matrix(r), b);
        const packed B = pack_blocks(r, A, a.base, b);
        size_t bytes = 0;
        int64_t total = -1;

        /* A block that is copied as it is reads as its transpose in the other direction. */
        const blocking flipped = {b.cols, b.rows, (lam_direction)!b.direction};
        packed C = room_like(r, pack_blocks(r, after_op(r, A, LAM_OP_T), a.base, flipped));
        RUN(r, gebsr2gebsc_buffer_size, B.rows, B.cols, B.count, ARRAYS(B), b.rows, b.cols, &bytes);
        RUN(r, gebsr2gebsc, B.rows, B.cols, B.count, ARRAYS(B), b.rows, b.cols, C.values, C.columns,
            C.offsets, LAM_ACTION_NUMERIC, a.base, NULL);
        expect_packed(r, "gebsr2gebsc", C, C);

        C = room_like(r, pack_blocks(r, A, c.base, to));
        RUN(r, gebsr2gebsr_buffer_size, b.direction, B.rows, B.cols, B.count, &a, ARRAYS(B), b.rows,
            b.cols, to.rows, to.cols, &bytes);
        OK(lam_xgebsr2gebsr_nnz(ctx, b.direction, B.rows, B.cols, B.count, &a, PATTERN(B), b.rows,
                                b.cols, &c, C.offsets, to.rows, to.cols, &total, NULL));
        expect_count(r, "gebsr2gebsr", total, C.count);
        RUN(r, gebsr2gebsr, b.direction, B.rows, B.cols, B.count, &a, ARRAYS(B), b.rows, b.cols, &c,
            ARRAYS(C), to.rows, to.cols, NULL);
        expect_packed(r, "gebsr2gebsr", C, C);
    }
}

/* Wide enough for each number of passes that the GPU's sort can take, and with one crowded column.
 */
TEST_ON_BOTH(a_wide_transpose_keeps_the_rows_in_order)
{
    static const int widths[] = {256, 257, 65536, 65537, (1 << 24) + 1};
    enum { ROWS = 3001, ROW_ENTRIES = 50, COUNT = ROWS * ROW_ENTRIES };
    EACH_ROUND (r, ctx, "s") {
        if (r->number >= (int)(sizeof widths / sizeof *widths))
            continue;
        const int cols = widths[r->number];
        const int base = r->number % 2;
        int32_t *offsets = zeroed(r, ROWS + 1, sizeof *offsets);
        int32_t *columns = zeroed(r, COUNT, sizeof *columns);
        int32_t *starts = zeroed(r, cols + 2, sizeof *starts);
        int32_t *rows = zeroed(r, COUNT, sizeof *rows);
        wide *values = zeroed(r, COUNT, sizeof *values);
        wide *moved = zeroed(r, COUNT, sizeof *moved);
        EACH (row, ROWS + 1)
            offsets[row] = row * ROW_ENTRIES + base;
        EACH (entry, COUNT) {
            const int place = entry % ROW_ENTRIES;
            const int band = (cols - 1) / (ROW_ENTRIES - 1);
            const int col = place == ROW_ENTRIES - 1 ? cols - 1 : place * band + below(r, band);
            columns[entry] = col + base;
            values[entry] = entry;
            starts[col + 2]++;
        }
        starts[0] = starts[1] = base;
        EACH (col, cols)
            starts[col + 2] += starts[col + 1];
        EACH (entry, COUNT) {
            const int place = starts[columns[entry] - base + 1]++ - base;
            rows[place] = entry / ROW_ENTRIES + base;
            moved[place] = entry;
        }
        void *found_values = numbers(r, NULL, COUNT);
        int32_t *found_rows = indices(r, NULL, COUNT);
        int32_t *found_starts = indices(r, NULL, cols + 1);
        RUN(r, csr2csc, ROWS, cols, COUNT, numbers(r, values, COUNT), indices(r, offsets, ROWS + 1),
            indices(r, columns, COUNT), found_values, found_rows, found_starts, LAM_ACTION_NUMERIC,
            (lam_base)base);
        expect_indices(r, "cscColPtr", found_starts, starts, cols + 1);
        expect_indices(r, "cscRowInd", found_rows, rows, COUNT);
        expect_numbers(r, "cscVal", found_values, moved, COUNT);
    }
}
