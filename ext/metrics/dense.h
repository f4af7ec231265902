// Sums over the frequent features that one row shares with each column of a panel.

struct Shared {
    uint16_t in_row[PANEL];     // their occurrences in the row
    uint16_t in_column[PANEL];  // and in the column
    uint16_t distinct[PANEL];   // their number, if asked for
};

template <bool DISTINCT>
inline void sum_shared(const DenseCounts& dense, int row, int column, Shared& shared) {
    using V = Vec<uint16_t>;
    constexpr int L = LANES<uint16_t>, N = EVI_BYTES == 64 ? 2 : 4;
    const DenseCounts::Counts* panel = dense.panels[column / PANEL].data();
    for (int part = 0; part < PANEL; part += N * L) {
        V in_row[N] = {}, in_column[N] = {}, distinct[N] = {};
        for (const DenseCounts::Entry entry : dense.of_row[row]) {
            const V own = splat<uint16_t>(entry.count);
            for (int v = 0; v < N; v++) {
                const V counts = load(panel[entry.feature].of + part + v * L);
                in_column[v] += counts;
#if EVI_BYTES == 64
                in_row[v] = counts != 0 ? in_row[v] + own : in_row[v];
                if (DISTINCT) distinct[v] = counts != 0 ? distinct[v] + 1 : distinct[v];
#else
                const V present = V(Vec<int16_t>(counts) > 0);
                in_row[v] += present & own;
                if (DISTINCT) distinct[v] -= present;
#endif
            }
        }
        for (int v = 0; v < N; v++) {
            store(shared.in_row + part + v * L, in_row[v]);
            store(shared.in_column + part + v * L, in_column[v]);
            if (DISTINCT) store(shared.distinct + part + v * L, distinct[v]);
        }
    }
}
