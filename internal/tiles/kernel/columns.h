// Where each word of a node is in a batch's columns.

#define COLUMN ((4*const_MaxBatch+8)*8)
#define PLACES (const_wordPlaces*COLUMN)
#define MORE (const_wordMorePlaces*COLUMN)
#define SLACK (const_wordSlack*COLUMN)
#define VALUES (const_wordValues*COLUMN)
#define TRAIL (const_wordTrail*COLUMN)
#define STATE (const_wordState*COLUMN)
