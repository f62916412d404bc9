id: the-pass
title: The pass
start: {gold: 8, party: [scout]}
