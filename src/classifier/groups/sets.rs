//! Disjoint sets of photos (union–find).

#[derive(Clone)]
pub struct Sets {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Sets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), sizes: vec![1; count] }
    }

    /// The member that stands for a photo's set. Joining by size keeps the way there short.
    pub fn root(&self, mut photo: usize) -> usize {
        while self.parents[photo] != photo {
            photo = self.parents[photo];
        }
        photo
    }

    pub fn join(&mut self, [first, second]: [usize; 2]) {
        let (first, second) = (self.root(first), self.root(second));
        let (small, large) =
            if self.sizes[first] < self.sizes[second] { (first, second) } else { (second, first) };
        if small != large {
            self.parents[small] = large;
            self.sizes[large] += self.sizes[small];
        }
    }

    pub fn are_joined(&self, [first, second]: [usize; 2]) -> bool {
        self.root(first) == self.root(second)
    }

    pub fn size(&self, photo: usize) -> usize {
        self.sizes[self.root(photo)]
    }
}
