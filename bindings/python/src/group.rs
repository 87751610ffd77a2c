//! Elements and scalars, with operators.

/// Defines a group's classes, each with the methods that only this group has.
macro_rules! group {
    ($path:tt, $group:ty, Element { $($element:tt)* }, Scalar { $($scalar:tt)* }) => {
        /// A `Scalar` or an `int`.
        struct Factor(Zeroizing<scheme::Scalar>);

        impl FromPyObject<'_, '_> for Factor {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                if let Ok(scalar) = object.cast::<Scalar>() {
                    return Ok(Self(scalar.get().0.clone()));
                }
                let bytes = reduced(&object, &(-scheme::Scalar::ONE).to_bytes())?;
                Ok(Self(scheme::Scalar::from_bytes(&bytes).or_raise()?.into()))
            }
        }

        secret_class! { $path,
            /// An integer modulo the group's order.
            ///
            /// Python's `int` does not take constant time: keep a secret out of one.
            Scalar(Zeroizing<scheme::Scalar>) {
                #[classattr]
                #[pyo3(name = "ZERO")]
                fn zero() -> Self {
                    Self(scheme::Scalar::ZERO.into())
                }

                #[classattr]
                #[pyo3(name = "ONE")]
                fn one() -> Self {
                    Self(scheme::Scalar::ONE.into())
                }

                #[new]
                #[pyo3(signature = (value, /))]
                fn new(value: Factor) -> Self {
                    Self(value.0)
                }

                /// Decodes 32 little-endian bytes, whose value must be below the order.
                #[classmethod]
                #[pyo3(signature = (encoding, /))]
                fn from_bytes(_: &Class<'_>, encoding: Bytes) -> PyResult<Self> {
                    Ok(Self(scheme::Scalar::from_bytes(&encoding).or_raise()?.into()))
                }

                /// Reduces 32 little-endian bytes.
                #[classmethod]
                #[pyo3(signature = (encoding, /))]
                fn from_bytes_reduced(_: &Class<'_>, encoding: Bytes) -> PyResult<Self> {
                    Ok(Self(scheme::Scalar::from_bytes_reduced(encoding.exactly()?).into()))
                }

                /// Reduces 64 little-endian bytes. Uniform bytes give a uniform scalar.
                #[classmethod]
                #[pyo3(signature = (uniform, /))]
                fn from_uniform_bytes(_: &Class<'_>, uniform: Bytes) -> PyResult<Self> {
                    Ok(Self(scheme::Scalar::from_uniform_bytes(uniform.exactly()?).into()))
                }

                /// The inverse. That of 0 is 0.
                fn invert(&self) -> Self {
                    Self(self.0.invert().into())
                }

                /// Whether this is 0.
                fn is_zero(&self) -> bool {
                    self.0.is_zero().into()
                }

                fn __eq__(&self, other: Factor) -> bool {
                    *self.0 == *other.0
                }

                fn __neg__(&self) -> Self {
                    Self((-*self.0).into())
                }

                fn __add__(&self, other: Factor) -> Self {
                    Self((*self.0 + *other.0).into())
                }

                fn __radd__(&self, other: Factor) -> Self {
                    self.__add__(other)
                }

                fn __sub__(&self, other: Factor) -> Self {
                    Self((*self.0 - *other.0).into())
                }

                fn __rsub__(&self, other: Factor) -> Self {
                    Self((*other.0 - *self.0).into())
                }

                fn __mul__(&self, other: Factor) -> Self {
                    Self((*self.0 * *other.0).into())
                }

                fn __rmul__(&self, other: Factor) -> Self {
                    self.__mul__(other)
                }

                $($scalar)*
            }
        }

        public_class! { $path,
            /// An element of the group, which has prime order.
            Element(scheme::Element),
            |element| element.to_bytes(),
            |bytes| scheme::Element::from_bytes(bytes).or_raise(),
            {
                #[classattr]
                const IDENTITY: Self = Self(scheme::Element::IDENTITY);

                #[classattr]
                const GENERATOR: Self = Self(scheme::Element::GENERATOR);

                /// Decodes an element.
                #[classmethod]
                #[pyo3(signature = (encoding, /))]
                fn from_bytes(_: &Class<'_>, encoding: Bytes) -> PyResult<Self> {
                    scheme::Element::from_bytes(&encoding).map(Self).or_raise()
                }

                /// Decodes an element other than the identity.
                #[classmethod]
                #[pyo3(signature = (encoding, /))]
                fn from_bytes_non_identity(_: &Class<'_>, encoding: Bytes) -> PyResult<Self> {
                    scheme::Element::from_bytes_non_identity(&encoding).map(Self).or_raise()
                }

                /// `k` times the generator, faster than `GENERATOR * k`.
                #[classmethod]
                fn mul_base(_: &Class<'_>, py: Python<'_>, k: Factor) -> Self {
                    Self(py.detach(|| scheme::Element::mul_base(&k.0)))
                }

                /// The sum of each element times its scalar.
                #[classmethod]
                fn multiscalar_mul(
                    _: &Class<'_>,
                    elements: &Any<'_>,
                    scalars: &Any<'_>,
                ) -> PyResult<Self> {
                    let (py, terms) = (elements.py(), products(elements, scalars)?);
                    let pairs = terms.iter().map(|(p, k)| (p, &*k.0));
                    Ok(Self(py.detach(|| scheme::Element::multiscalar_mul(pairs))))
                }

                /// The same sum, faster. Its time depends on the scalars, which must be public.
                #[classmethod]
                fn multiscalar_mul_vartime(
                    _: &Class<'_>,
                    elements: &Any<'_>,
                    scalars: &Any<'_>,
                ) -> PyResult<Self> {
                    let (py, terms) = (elements.py(), products(elements, scalars)?);
                    let pairs = terms.iter().map(|(p, k)| (p, &*k.0));
                    Ok(Self(py.detach(|| scheme::Element::multiscalar_mul_vartime(pairs))))
                }

                /// Twice this.
                fn double(&self) -> Self {
                    Self(self.0.double())
                }

                /// Whether this is the neutral element.
                fn is_identity(&self) -> bool {
                    self.0.is_identity().into()
                }

                fn __eq__(&self, other: &Self) -> bool {
                    self.0 == other.0
                }

                fn __neg__(&self) -> Self {
                    Self(-self.0)
                }

                fn __add__(&self, other: &Self) -> Self {
                    Self(self.0 + other.0)
                }

                fn __sub__(&self, other: &Self) -> Self {
                    Self(self.0 - other.0)
                }

                fn __mul__(&self, py: Python<'_>, k: Factor) -> Self {
                    Self(py.detach(|| self.0 * *k.0))
                }

                fn __rmul__(&self, py: Python<'_>, k: Factor) -> Self {
                    self.__mul__(py, k)
                }

                $($element)*
            }
        }

        fn products(
            elements: &Any<'_>,
            scalars: &Any<'_>,
        ) -> PyResult<Vec<(scheme::Element, Factor)>> {
            let elements = elements.try_iter()?.map(|p| Ok(p?.cast::<Element>()?.get().0));
            let elements: Vec<_> = elements.collect::<PyResult<_>>()?;
            let scalars: Vec<Factor> =
                scalars.try_iter()?.map(|k| k?.extract()).collect::<PyResult<_>>()?;
            same_count(elements.len(), scalars.len())?;
            Ok(elements.into_iter().zip(scalars).collect())
        }

        /// Each element times `k`, encoded, or None where an element's encoding is invalid.
        #[pyfunction]
        fn mul<'py>(k: Factor, elements: &Any<'py>) -> PyResult<List<'py>> {
            let column = Column::of_objects("elements", elements, Some(32), |item| {
                let object = item.cast::<Element>().map(|element| element.get().encoding());
                object.map(Bytes::Encoding).or_else(|_| Bytes::stable(item))
            })?;
            Batch::new([column], move |items, products| {
                <$group as Group>::mul_each(&k.0, items, products);
                Ok(())
            })
            .bytes_or_none(elements.py())
        }

        /// The inverse of each scalar, in much less time than each alone takes. That of 0 is 0.
        #[pyfunction]
        fn invert(scalars: &Any<'_>) -> PyResult<Vec<Py<Scalar>>> {
            let (py, mut inverses) = (scalars.py(), Vec::new());
            let mut scalars = scalars.try_iter()?.map(|k| k?.extract::<Factor>());
            loop {
                py.check_signals()?;
                // Reserved at once, as a vector that grows leaves its secrets behind.
                let mut chunk = Vec::with_capacity(facade::batch::LONG_CHUNK);
                for k in scalars.by_ref().take(chunk.capacity()) {
                    chunk.push(k?);
                }
                if chunk.is_empty() {
                    return Ok(inverses);
                }
                for inverse in scheme::batch::invert(chunk.iter().map(|k| &*k.0)) {
                    inverses.push(Py::new(py, Scalar(inverse.into()))?);
                }
            }
        }

        /// The encoding of each item's hash to the group.
        fn hash_each<'py>(domain: Bytes, items: &Any<'py>) -> PyResult<List<'py>> {
            Batch::new([Column::messages("items", items)?], move |items, elements| {
                <$group as Group>::hash_each(&domain, items, elements);
                Ok(())
            })
            .bytes(items.py())
        }

        fn add_group(module: &Module<'_>, batch: &Module<'_>) -> PyResult<()> {
            add!(module, [Element, Scalar], []);
            add!(batch, [], [invert, mul]);
            Ok(())
        }
    };
}
